"""A Chinese reader meets Changpai's cards by their Chinese names alone, and can type them back."""

import re

import pytest

from bot.chat import Button
from bot.messages.actions import ReplayStep
from games.changpai import GAME
from games.changpai.cards import NAMES
from games.errors import Refusal
from games.text import plain
from tests.support.picture_reader import faces_in
from tests.support.playouts import Setup, playout, scene_of, states
from tests.support.shared import ROOT
from tools.catalogues import translations

CODE = re.compile(r"[1-9][tbw]\b|\b[QRH]+\b|`\*`", re.ASCII)
each_preset = pytest.mark.parametrize("preset", GAME.presets, ids=lambda preset: preset.name)


def assert_no_code_was_shown(platform, answers):
    messages = [message for shown in platform.shown for message in (*shown.versions, shown.message)]
    labels = [button.label for message in messages for row in message.buttons for button in row]
    for words in (*answers, *labels, *(message.text for message in messages)):
        assert not CODE.search(words), words
    files = [message.attachment for message in messages if message.attachment]
    pictured = [
        face for file in files if file.name.endswith(".png") for face in faces_in(file.content)
    ]
    assert {face.corner for face in pictured} == {""}


def test_no_wording_has_a_code():
    assert list(filter(CODE.search, translations(ROOT / "games" / "changpai").values())) == []


@pytest.mark.slow
@each_preset
async def test_a_whole_hand_with_hints_slips_and_its_replay(lite, preset):
    li = await lite.user("李", locale="zh", pictures=True)
    answers = [await li.say(li, f"/play changpai {preset.name} buy=on hands=1")]
    for line in ("/addbot easy", "/addbot easy", "/deal"):
        await li.say(li, line)
    for _turn in range(100):
        await lite.wait(10)
        if li.prompts:
            answers += [await li.say(li, "/move 吃"), hint := await li.say(li, "/hint")]
            advised = re.match("💡 ([^：]+)", hint)[1]
            answers.append(await li.say(li, f"/move {advised}"))
            assert not li.answer.refused
    assert lite.records()
    for line in ("/rules changpai", "/replay"):
        answers.append(await li.say(li, line))
        shown = li.last()
        for position in range(len(shown.buttons)):
            answers.append(await li.press(shown, shown.buttons[position % len(shown.buttons)]))
    assert_no_code_was_shown(lite.hidden, answers)


async def test_a_replay_words_a_secret_move_as_its_button_did(lite):
    li = await lite.user("李", locale="zh")
    await li.say(li, "/play changpai hands=2")
    await lite.play([li], lambda: lite.stored().closed)
    await li.say(li, "/replay")
    passes = [n for n, move in enumerate(lite.records()[1]["moves"], 1) if move.endswith(" pass")]
    steps, replay = [Button("▶", ReplayStep(1, 2, n, "2").data) for n in passes], li.last()
    assert "（暗中）：过" in "".join([await li.press(replay, step) for step in steps])


async def test_the_lesson_and_a_count_typed_in_codes(lite):
    li = await lite.user("李", locale="zh", pictures=True)
    answers = [await li.say(li, "/learn changpai")]
    for step in GAME.lesson.steps:
        if step.seat == GAME.lesson.learner:
            answers += [await li.say(li, f"/move {move}") for move in ("9w", step.move)]
    for hand in (
        "",
        "11111w flips 2w 3w",
        "123b 456t 789t 456w 999b 55t 777w RRR flips 2w 3w win 2b",
    ):
        answers.append(await li.say(li, f"/score {hand}"))
    assert "胡" in answers[-1] and not li.answer.refused
    assert_no_code_was_shown(lite.hidden, answers)


@each_preset
def test_every_button_can_be_typed_and_no_refusal_has_a_code(preset):
    record = playout(Setup(GAME.id, 3, tuple(preset.options.items())), 1)
    moves = {f"{verb} {name}" for verb in ("discard", "kong") for name in NAMES}
    for state in states(record):
        for seat in GAME.waiting_on(state):
            view, legal = GAME.view(state, seat), GAME.legal(state, seat)
            for row in GAME.presenter.choices(view, legal, scene_of(record, state)):
                assert all(GAME.read_move(plain(label, "zh")) == move for label, move in row)
            for move in {*moves, "peng", "kong", "win", "pass"} - set(legal):
                with pytest.raises(Refusal) as refused:
                    GAME.apply(state, seat, move)
                assert not CODE.search(plain(refused.value.reason, "zh"))
