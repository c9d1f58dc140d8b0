from itertools import combinations_with_replacement
from random import Random
from statistics import fmean

import pytest

from games.cards import RANKS
from games.shuiyu import GAME
from games.shuiyu.halves import special, splits_of
from games.shuiyu.strategy import rates, rows
from games.simulation import Match, play_match
from tests.support.shuiyu import BANKERS, PLAYER, after, decision

WEAK = "4S 10C AH 3H"  # 4 and 4


def share(level, state, seat, move, tries=1500):
    dice = Random(0)
    return fmean(GAME.players[level](*decision(state, seat), dice) == move for _ in range(tries))


def forfeits(*players, hands, **options):
    return [p.mean for p in play_match(Match("shuiyu", options, players, hands, 7)).players]


@pytest.mark.parametrize("level", ["easy", "strong"])
@pytest.mark.parametrize("options", [{}, {"ties": "banker"}], ids=str)
def test_both_levels_take_under_half_as_much_as_random(level, options):
    own, random = forfeits(level, "random", hands=3000, **options)
    assert own < random / 2


def test_strong_takes_less_than_easy():
    strong, easy = forfeits("strong", "easy", hands=30_000)
    assert strong < easy


@pytest.mark.parametrize(
    ("banker", "moves", "seat", "move", "rate"),
    [
        ("draw", "1 open", 0, "kill 1", "kill_draw"),
        ("smaller", "1 open", 0, "kill 1", "kill_smaller"),
        ("bigger", "1 open, 0 kill 1", 1, "doubt", "doubt_kill"),
    ],
)
def test_strong_bluffs_and_doubts_at_the_rates_of_its_table(banker, moves, seat, move, rate):
    state = after(BANKERS[banker], PLAYER, moves=moves)
    expected = getattr(rates(GAME.view(state, None).shown[1]), rate) / 100
    assert 0.05 < expected < 0.5
    assert share("strong", state, seat, move) == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize(("verdict", "kills"), [("bigger", 1), ("draw", 0), ("smaller", 0)])
@pytest.mark.parametrize(("level", "options"), [("easy", {}), ("strong", {"cap": 1})])
def test_a_banker_who_cannot_gain_by_bluffing_tells_the_truth(level, options, verdict, kills):
    state = after(BANKERS[verdict], PLAYER, moves="1 open", **options)
    assert share(level, state, 0, "kill 1", tries=50) == kills


def test_under_a_cap_of_one_strong_doubts_every_kill_and_always_looks():
    killed = after(BANKERS["bigger"], WEAK, moves="1 open, 0 kill 1", cap=1)
    assert share("strong", killed, 1, "doubt", tries=50) == 1
    covered = after(BANKERS["smaller"], PLAYER, moves="1 cover", cap=1)
    assert share("strong", covered, 0, "look 1", tries=50) == 1


def test_strong_doubts_a_kill_that_another_call_gives_away():
    state = after(BANKERS["smaller"], PLAYER, WEAK, moves="1 open, 2 open, 0 go 2, 0 kill 1")
    assert share("strong", state, 1, "doubt", tries=20) == 1


def test_strong_makes_no_bluff_that_its_earlier_call_gives_away():
    state = after(BANKERS["smaller"], PLAYER, WEAK, moves="1 open, 2 open, 0 go 2")
    assert share("strong", state, 0, "kill 1", tries=100) == 0


@pytest.mark.parametrize("suits", ["SHCD", "DCHS", "HDSC"])
def test_the_table_shares_out_every_ordinary_hand(suits):
    for ranks in combinations_with_replacement(RANKS, 4):
        cards = [rank + suit for rank, suit in zip(ranks, suits, strict=True)]
        if not special(cards):
            ways = [rate for _split, rate in rows(splits_of(cards))]
            assert 98 <= sum(rate.bank for rate in ways) <= 102
            assert 98 <= sum(rate.open + rate.cover for rate in ways) <= 102


def test_strong_covers_now_and_then():
    kinds = play_match(Match("shuiyu", {}, ("strong", "strong"), 2000, 7)).kinds
    assert 0.03 < (kinds["cover looked at"] + kinds["cover conceded"]) / 2000 < 0.15
