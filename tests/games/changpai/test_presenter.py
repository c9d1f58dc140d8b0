"""What players read. After a change of wording, run this with REWRITE=1 and read the diff."""

import re

import pytest

from games.changpai import GAME
from games.records import Record
from games.text import join, plain, render
from tests.support.changpai import SCENE, WAITS_2B, WAITS_2B_5B, after, decision, rigged, run_down
from tests.support.playouts import presented, states
from tests.support.stored_text import assert_playthrough_is_as_stored

LESSON = Record(GAME, {}, GAME.lesson.deal, [f"{s.seat} {s.move}" for s in GAME.lesson.steps])
HOUSE_RULES = rigged(
    "* 5b 9t",
    "111t 333t 555b 123b 111w 333w RR 77w",
    flips="R R",
    stock="Q 7w",
    moves="0 discard 5b, 1 kong, 1 win",
    wilds="bonus",
    settle="winner",
    limit=500,
)


def transcript(record):
    heard = 0
    for state, line in zip(states(record), [*record.moves, None], strict=True):
        public = presented(record, state, None)
        yield from (join(["*", event]) for event in public["events"][heard:])
        heard = len(public["events"])
        yield ""
        yield from (join(["|", text]) for text in public["board"])
        for seat in GAME.waiting_on(state):
            private = presented(record, state, seat)
            yield from (join([SCENE.names[seat], text], "> ") for text in private["hand"].lines)
            for row in private["choices"]:
                yield join(["   ", *(join(["[", choice.label, "]"]) for choice in row)])
        yield from [f"move: {line}"] if line else public["settlement"].lines
    yield "=" * 40


def hand_text(state, seat, scene=SCENE):
    return plain(join(GAME.presenter.hand(*decision(state, seat), scene).lines, "\n"))


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_stored_playthrough(language):
    lines = [line for record in (LESSON, HOUSE_RULES) for line in transcript(record)]
    assert_playthrough_is_as_stored(lines, language, __file__)


def test_the_lesson_teaches_one_word_at_a_time():
    for language in ("en", "zh"):
        for teach in filter(None, (step.teach for step in GAME.lesson.steps)):
            assert [span.style for span in render(teach, language)].count("bold") == 1


def test_no_reader_meets_a_code_in_play():
    lines = [plain(line) for record in (LESSON, HOUSE_RULES) for line in transcript(record)]
    lines += [plain(step.teach) for step in GAME.lesson.steps if step.teach]
    shown = [line for line in lines if not line.startswith("move: ")]
    assert not [line for line in shown if re.search(r"\b([1-9][tbw]|[QRH])\b", line)]


def test_the_lesson_ends_as_its_closing_says():
    won = LESSON.replay().ending.counts[0]
    assert (won.hu, won.unrounded, won.bottom) == (90, 32, 40)
    assert "won with 90 hu" in plain(GAME.lesson.closing)


@pytest.mark.parametrize(
    ("hand", "rows"),
    [
        ("123456789t 123456789b 123w Q R", [5, 5, 5, 5, 3]),
        ("123456789t 123456789b QQQQ H", [5, 5, 5, 5, 1]),
        ("123t 123t 456t 123w 123w 456w RR 234b", [1, 5, 5, 5, 1]),
        ("1111t 3333t 5555t 7777t 9999t 123w", [5, 5, 3]),
    ],
)
def test_the_buttons_leave_room_for_two_more(hand, rows):
    choices = GAME.presenter.choices(*decision(after(hand), 0), SCENE)
    assert [len(row) for row in choices] == rows


def test_a_ready_hand_shows_its_waits_unless_hints_are_off():
    state = after("", WAITS_2B_5B)
    assert "You win on 2● 5● for 100 hu; a drawn wild for 110 hu." in hand_text(state, 1)
    assert "Ready" not in hand_text(state, 1, SCENE._replace(hints=False))


def test_a_wait_that_the_flips_and_the_hand_use_up_is_not_shown():
    state = after("", "123t 456t 789t 123w 456w 789w RR HH", flips="HH", wilds="off")
    assert "You win on red for " in hand_text(state, 1)


def test_a_hand_on_turn_shows_how_to_be_ready():
    kept = after("Q", WAITS_2B, stock="4b", moves="0 discard Q")
    assert "Ready without 4●: you win on 2● for 130 hu" in hand_text(kept, 1)
    assert "You are ready if you discard 1●." in hand_text(kept, 1)


def test_the_families_of_nines_and_old_generals_are_spelled_out():
    line = GAME.presenter.board(GAME.view(after(flips="9w 9t"), None), SCENE)[0]
    assert plain(line) == "Worth most ★ 9万 9‖ · more ☆ 9● 9万, 9‖ thousand red white"


def test_a_washout_shows_no_cards():
    state = run_down(after("", "", "QQQQ"), 0)
    GAME.apply(state, 2, "discard Q")
    sheet = GAME.presenter.settlement(GAME.view(state, None), SCENE)
    assert plain(join(sheet.lines)) == "The stock ran out before anyone won. Nobody scores."
    assert not sheet.picture
