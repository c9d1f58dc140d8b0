"""The strong player with several duels, and the adversary that measures it."""

from collections import Counter
from random import Random
from statistics import fmean

import numpy as np
import pytest

from games.shuiyu import GAME
from games.shuiyu.halves import splits_of
from games.shuiyu.strong import chance_of_doubting
from tests.support.shuiyu import BANKERS, PLAYER, decision
from tools.exploit_shuiyu import Opponent as TwoSeats
from tools.exploit_shuiyu_table.opponents import Bankers, Table, Today
from tools.exploit_shuiyu_table.response import Responder


def split(cards):
    return splits_of(cards.split())[0]


TABLE = Table("high", [split(PLAYER), split("4S 10C JH 3H")], [split("7S 7H 8C QH")])


@pytest.mark.parametrize("banker", BANKERS.values(), ids=BANKERS)
def test_strong_calls_at_the_rates_that_the_adversary_is_told(banker):
    dice, made = Random(0), Counter()
    for _hand in range(400):
        state = TABLE.record(split(banker)).replay()
        while GAME.waiting_on(state) == (0,):
            GAME.apply(state, 0, GAME.players["strong"](*decision(state, 0), dice))
        made[tuple(call in ("kill", "look") for call in GAME.view(state, 0).calls[1:])] += 1
    [kind], calls = Today().calls(TABLE, Bankers.of([split(banker)], [1]))
    shares = [made[tuple(line)] / 400 for line in TABLE.lines()]
    assert shares == pytest.approx(calls[kind], abs=0.06)


def test_strong_doubts_at_the_rates_that_the_adversary_is_told():
    banker = split(BANKERS["draw"])
    for line, doubts in zip(TABLE.lines(), Today().doubts(TABLE, banker), strict=True):
        state = TABLE.record(banker, line).replay()
        views = [GAME.view(state, seat) for seat in GAME.waiting_on(state)]
        assert list(map(chance_of_doubting, views)) == pytest.approx(doubts)


class Trusting(Today):
    """It believes every call, and as the banker it says kill to everybody."""

    def calls(self, table, bankers):
        return np.full(len(bankers.odds), 2**table.duels - 1), np.eye(2**table.duels)

    def doubts(self, table, banker):
        return np.zeros((2**table.duels, len(table.opened)))


@pytest.fixture(scope="module")
def two_seats():
    return TwoSeats("high")


@pytest.mark.slow
@pytest.mark.parametrize("seats", [3, 5, 8])
def test_the_best_calls_and_replies_gain_little_on_strong(two_seats, seats):
    responder = Responder("high", two_seats, Today(), Random(seats))
    tables = [responder.deal(seats) for _table in range(8)]
    assert 0 <= fmean(responder.as_banker(table).gain for table in tables) < 0.05
    assert 0 <= fmean(responder.as_open_player(table).gain for table in tables) < 0.005


@pytest.mark.slow
def test_the_best_reply_gains_what_the_rules_say_on_a_banker_who_always_kills(two_seats):
    """Nothing beats these aces, so each doubt turns a forfeit of 1 into the banker's 3."""
    table = Table("high", [split("AS AD JH QC")], [split(PLAYER)])
    finding = Responder("high", two_seats, Trusting(), Random(0)).as_open_player(table)
    assert finding.gain * table.duels == pytest.approx(4)
