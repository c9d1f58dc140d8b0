"""The computer players and their hints."""

from random import Random

import pytest

from games.changpai import GAME
from games.simulation import Match, play_match
from games.text import plain
from tests.support.changpai import WAITS_2B, after, decision

both = pytest.mark.parametrize("level", ["easy", "strong"])
SIX_RUNS = "123t 456t 789t 123w 456w 789w"


def choice(level, *hands, **how):
    state = after(*hands, **how)
    return GAME.players[level](*decision(state, GAME.waiting_on(state)[0]), Random(0))


@both
@pytest.mark.parametrize(
    ("hands", "moves", "expected"),
    [
        ((f"{WAITS_2B} 2b",), "", "win"),
        (("2b", WAITS_2B), "0 discard 2b", "win"),
        ((f"{WAITS_2B} Q",), "", "discard Q"),
        (("5b", "123t 456t RRR 123w QQQ 55b 78w HH 9b"), "0 discard 5b", "peng"),
        (("5b", "123t 456t 789t 123w 456w 345b 567b H"), "0 discard 5b", "pass"),
        (("Q", "123t 456t RRR 123w 456w 789w QQQ 5b"), "0 discard Q", "kong"),
        ((f"{SIX_RUNS} QQQQ 1b",), "", "kong Q"),
    ],
)
def test_plain_decisions(level, hands, moves, expected):
    assert choice(level, *hands, moves=moves) == expected


@both
def test_a_wild_is_never_thrown(level):
    assert choice(level, "147t 147b 147w 258t 25b 258w QRH ***") != "discard *"


def test_strong_keeps_a_good_hand_together_however_few_cards_help_it():
    state = GAME.start(GAME.lesson.deal, {})
    move = GAME.players["strong"](*decision(state, 0), Random(0))
    assert move.removeprefix("discard ") in ("1t", "9t", "R", "H")


def test_strong_will_not_peng_a_qing_away():
    hands = ("5b", f"{SIX_RUNS} 55b 2b Q")
    assert choice("easy", *hands, moves="0 discard 5b") == "peng"
    assert choice("strong", *hands, moves="0 discard 5b") == "pass"


def test_strong_takes_the_wait_with_more_live_cards():
    assert choice("strong", f"{SIX_RUNS} HH 457b") == "discard 7b"


def test_strong_declines_a_cheap_win_when_many_cards_would_make_a_qing():
    hands = ("Q", "123t 456t 123w 456w 789w 3456b QQ *")
    assert choice("easy", *hands, moves="0 discard Q") == "win"
    hint = GAME.hint(*decision(after(*hands, moves="0 discard Q"), 1), Random(0))
    assert hint.move == "pass"
    assert plain(hint.reason).startswith("A win now is only 30 hu. Passing leaves you ready")


def test_a_hint_gives_the_aim_and_the_live_cards():
    ready = GAME.hint(*decision(after(f"{WAITS_2B} Q"), 0), Random(0))
    assert plain(ready.reason) == (
        "Discarding the thousand leaves you ready for a qing with 1 wenqian, and 9 live cards win."
    )
    near = GAME.hint(*decision(after(f"{SIX_RUNS} 45b Q R H"), 0), Random(0))
    assert plain(near.reason).endswith(" 1 card from ready for a qing, and 19 live cards help.")


@both
def test_random_players_are_beaten(level):
    tally = play_match(Match("changpai", {}, (level, "random", "random"), 30, seed=5))
    assert tally.players[0].win_rate >= 0.8
