"""Cards picked on the page make the move that they show, or are refused for a reason."""

from random import Random

import pytest

from games import cards, example
from games.contract.hands import dealt, states
from games.contract.moments import Moment
from games.game import Deal
from games.picking import faces_in, places, why_not
from games.presentation import Face
from games.text import plain
from tests.support.playouts import GAMES, Setup, beginnings, playout

PRESETS = [
    Setup(game.id, game.seats[0], tuple(preset.options.items()))
    for game in GAMES
    for preset in game.presets
    if game.id != "dice"
]


def hand_of(at, seat):
    return faces_in(at.game.presenter.spread(at.view(seat), at.legal(seat), at.scene).hand)


def lesson_after(game_id, count):
    setup = Setup(game_id, 3)
    lesson = setup.game.lesson
    moves = tuple(f"{step.seat} {step.move}" for step in lesson.steps[:count])
    return Moment(dealt(setup, Random(0))._replace(deal=lesson.deal, moves=moves))


def test_a_face_without_a_name_stands_for_any_suit():
    held = cards.faces(["5H", "6H", "5S"])
    assert places(Face("playing", "5"), held) == [0, 2]
    assert places(held[2]._replace(raised=True), held) == [2]


@pytest.mark.parametrize("setup", PRESETS, ids=str)
def test_the_cards_of_a_pick_read_as_its_move(setup):
    record, picked = playout(setup, 1), 0
    for line, state in zip(record.moves, states(record), strict=False):
        seat, move = int(line[0]), line[2:]
        for pick in setup.game.presenter.picks(setup.game.view(state, seat), move)[:1]:
            typed = " ".join([move.split()[0], *(f.corner + f.name.strip("☆★") for f in pick)])
            assert setup.game.spell_out(state, seat, setup.game.read_move(typed)) == move
            picked += 1
    assert picked


@pytest.mark.parametrize("setup", PRESETS, ids=str)
def test_any_cards_get_a_reason_that_is_not_about_typing(setup):
    for record in beginnings(playout(setup, 1), 8):
        at = Moment(record)
        for seat in at.seats:
            held = hand_of(at, seat)
            for size in (1, 2, 3, 6)[: len(held)]:
                reason = why_not(at.game, at.again().state, seat, at.some(held, size))
                assert plain(reason) != plain(reason, "zh")
                assert "type" not in plain(reason).lower()


@pytest.mark.parametrize(
    ("picked", "reason"),
    [
        (["5", "5"], "55 (Pair) does not answer Run 3–7 (5 cards)."),
        (["5", "B"], "5 B🃏 is not a play."),
        (["B", "R", "5"], "Both jokers go together only as the rocket"),
    ],
)
def test_dou_dizhu_names_the_rule(picked, reason):
    setup = Setup("doudizhu", 3)
    first, second = ["3S", "4S", "5S", "6S", "7S"], ["5H", "5D", "BJ", "RJ"]
    rest = [card for card in setup.game.deck({}) if card not in first + second]
    deal = setup.game.deal([*first, *rest[:12], *second, *rest[12:]], 3, setup.options)
    at = Moment(dealt(setup, Random(0))._replace(deal=deal, moves=("0 bid 3", "0 play 34567")))
    held = hand_of(at, 1)
    faces = [held.pop(places(Face("playing", corner), held)[0]) for corner in picked]
    assert reason in plain(why_not(at.game, at.state, 1, faces))


@pytest.mark.parametrize(
    ("game_id", "size", "reason"),
    [("shuiyu", 3, "Pick 2 cards."), ("changpai", 2, "Pick one card.")],
)
def test_a_wrong_number_of_cards_is_told_the_right_one(game_id, size, reason):
    at = lesson_after(game_id, 0)
    assert plain(why_not(at.game, at.state, 0, hand_of(at, 0)[:size])) == reason


def test_a_plug_in_whose_moves_need_their_verb_gives_its_own_refusal():
    game = example.GAME
    state = game.start(Deal((("5H", "6H", "7H"), ("2S", "3S", "4S"), ("2C", "3C", "4C"))), {})
    assert plain(why_not(game, state, 0, cards.faces(["5H", "6H"]))).startswith("Give one of")
    assert plain(why_not(game, state, 1, cards.faces(["2S"]))) == "You cannot play these cards."
