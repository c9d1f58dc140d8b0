import re
from collections import Counter
from itertools import combinations_with_replacement
from random import Random
from statistics import fmean

import pytest

from games.cards import DECK, RANKS
from games.shuiyu import GAME
from games.shuiyu.duels import PAYOFFS
from games.shuiyu.halves import PAIR, special, splits_of
from games.shuiyu.strategy import rates, rows
from games.simulation import Match, play_match
from games.text import plain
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


@pytest.mark.slow
@pytest.mark.parametrize("preset", GAME.presets, ids=lambda preset: preset.name)
def test_strong_takes_clearly_less_than_easy(preset):
    match = Match("shuiyu", preset.options, ("strong", "easy"), 30_000, 7)
    strong, easy = play_match(match).players
    assert strong.mean + strong.ci95 < easy.mean - easy.ci95


@pytest.mark.parametrize(
    ("banker", "moves", "seat", "move", "rate"),
    [
        ("draw", "1 open", 0, "kill 1", "kill_draw"),
        ("smaller", "1 open", 0, "kill 1", "kill_smaller"),
        ("bigger", "1 open, 0 kill 1", 1, "doubt", "doubt_kill"),
    ],
)
@pytest.mark.parametrize("stakes", ["classic", "high"])
def test_strong_bluffs_and_doubts_at_its_tables_rates(stakes, banker, moves, seat, move, rate):
    state = after(BANKERS[banker], PLAYER, moves=moves, stakes=stakes)
    expected = getattr(rates(GAME.view(state, None).shown[1], stakes), rate) / 100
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
    assert "weaker than yours" in plain(GAME.hint(*decision(state, 1), Random(0)).reason)


def test_strong_makes_no_bluff_that_its_earlier_call_gives_away():
    state = after(BANKERS["smaller"], PLAYER, WEAK, moves="1 open, 2 open, 0 go 2")
    assert share("strong", state, 0, "kill 1", tries=100) == 0


@pytest.mark.parametrize("suits", ["SHCD", "DCHS", "HDSC"])
@pytest.mark.parametrize("stakes", ["classic", "high"])
def test_the_table_shares_out_every_ordinary_hand(stakes, suits):
    for ranks in combinations_with_replacement(RANKS, 4):
        cards = [rank + suit for rank, suit in zip(ranks, suits, strict=True)]
        if not special(cards):
            ways = [rate for _split, rate in rows(splits_of(cards), stakes)]
            assert 98 <= sum(rate.bank for rate in ways) <= 102
            assert 98 <= sum(rate.open + rate.cover for rate in ways) <= 102


@pytest.mark.parametrize(
    ("options", "often"), [({}, 0), ({"stakes": "high"}, 0.06), ({"stakes": "high", "cap": 2}, 0)]
)
def test_strong_covers_only_where_it_pays(options, often):
    kinds = play_match(Match("shuiyu", options, ("strong", "strong"), 2000, 7)).kinds
    covers = kinds["cover looked at"] + kinds["cover conceded"]
    assert covers / 2000 == pytest.approx(often, rel=0.3)


def test_the_advice_on_covering_is_what_the_solution_does():
    dice, covers = Random(0), Counter()
    for cards in (dice.sample(DECK, 4) for _hand in range(10_000)):
        for (head, tail), rate in [] if special(cards) else rows(splits_of(cards), "high"):
            best = head.value == PAIR and tail.value >= 8
            covers["best" if best else "poor" if head.value <= 7 else "other"] += rate.cover
    assert covers["best"] / covers.total() == pytest.approx(0.6, abs=0.05)
    assert covers["poor"] / covers.total() == pytest.approx(1 / 3, abs=0.07)


def test_strong_always_looks_when_conceding_costs_as_much():
    covered = after(BANKERS["smaller"], PLAYER, moves="1 cover", stakes="high", cap=2)
    assert share("strong", covered, 0, "look 1", tries=50) == 1


@pytest.mark.parametrize(
    ("options", "bluffs"), [({}, 25), ({"stakes": "high"}, 33), ({"stakes": "high", "cap": 2}, 25)]
)
def test_the_hint_says_when_a_doubt_pays_at_these_stakes(options, bluffs):
    moves = "1 open, 2 open, 0 kill 1, 0 kill 2"
    state = after(BANKERS["smaller"], "JS JH 9D KC", WEAK, moves=moves, **options)
    assert f"pays above {bluffs}%" in plain(GAME.hint(*decision(state, 1), Random(0)).reason)


@pytest.mark.parametrize("level", ["easy", "strong"])
@pytest.mark.parametrize("others", [(), (WEAK,)], ids=["alone", "with another"])
def test_nobody_believes_a_kill_that_cannot_be_true(level, others):
    """Nothing beats the pair of aces that has the spade."""
    moves = "1 open, 2 open, 0 kill 1, 0 kill 2" if others else "1 open, 0 kill 1"
    state = after(BANKERS["bigger"], "AS AD JH QC", *others, moves=moves)
    assert share(level, state, 1, "doubt", tries=200) == 1


def test_easy_does_not_give_in_where_being_wrong_costs_no_more():
    killed = after(BANKERS["bigger"], WEAK, moves="1 open, 0 kill 1", cap=1)
    assert share("easy", killed, 1, "doubt", tries=50) == 1
    covered = after(BANKERS["smaller"], PLAYER, moves="1 cover", cap=1)
    assert share("easy", covered, 0, "look 1", tries=50) == 1


@pytest.mark.slow
@pytest.mark.parametrize("seats", [2, 4])
def test_a_doubt_wins_as_often_as_the_hint_says(seats):
    dice, said, won = Random(1), [], []
    for _hand in range(600 // (seats - 1)):
        state = GAME.start(GAME.deal(dice.sample(DECK, 52), seats, {}), {})
        while waiting := GAME.waiting_on(state):
            seat = waiting[0]
            view, legal = decision(state, seat)
            if view.phase == "reply":
                reason = plain(GAME.hint(view, legal, dice).reason)
                if chance := re.search(r"a doubt wins about (\d+)%", reason):
                    verdict = GAME.view(state, 0).verdict(seat)
                    said.append(int(chance[1]) / 100)
                    won.append(PAYOFFS["classic"][view.calls[seat], "doubt"][verdict] < 0)
            GAME.apply(state, seat, GAME.players["strong"](view, legal, dice))
    for is_likely in (False, True):
        pairs = [pair for pair in zip(said, won, strict=True) if (pair[0] > 0.22) == is_likely]
        expected, seen = map(fmean, zip(*pairs, strict=True))
        assert len(pairs) > 100
        assert seen == pytest.approx(expected, abs=0.07)
