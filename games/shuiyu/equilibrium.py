"""Solves the calls and replies of a hand with several duels, from what everybody can see.

Every player hears all the calls, so the banker must choose them together: a go to a weak hand
gives away a kill on a strong one. Once the stances are public, the rest of the hand is a small
zero-sum game. The banker has a *kind* of split and picks a *line* of calls, one for each duel, and
each open player replies to the whole line. Predictive CFR+ solves that in 3 to 30 ms.
"""

from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from games.shuiyu.halves import PAIR, STRENGTHS_IN_A_VALUE, VERDICTS, Split, least_to_beat
from games.shuiyu.house import House
from games.shuiyu.ranges import Array, weights
from games.shuiyu.rules import STANCES
from games.shuiyu.strategy import covers_kept
from games.shuiyu.view import View

Numbers: TypeAlias = NDArray[np.intp]

_ROUNDS_A_DUEL = 45
# Forfeits in favour of looking as at two seats. A banker who only answered the usual covers would
# look so often that players would gain by covering other hands.
_LOYALTY = 1
_TINY = 1e-12
# Against a cover the banker's own strength matters too: its value, and the size of a pair.
_VALUE_FLOORS = [value * STRENGTHS_IN_A_VALUE for value in range(PAIR + 1)]
_VALUE_FLOORS += [_VALUE_FLOORS[-1] + above for above in range(8, STRENGTHS_IN_A_VALUE, 12)]


class Stances(NamedTuple):
    """All that is public when the calls begin."""

    house: House
    opened: tuple[Split, ...]
    covers: int
    shown: frozenset[str]  # the cards of the open hands, and of any fish

    @classmethod
    def of(cls, view: View) -> "Stances":
        players = list(zip(view.stances, view.shown, strict=True))[1:]
        opened = tuple(split for stance, split in players if stance == "open" and split)
        shown = (card for _stance, split in players for half in split or () for card in half.cards)
        return cls(view.house, opened, view.stances.count("cover"), frozenset(shown))


class Equilibrium(NamedTuple):
    lines: Numbers  # by line and duel: 1 for a kill or a look
    floors: Sequence[int]  # of the bands of strength that no call can tell apart
    kinds: Numbers  # by band of the head and of the tail
    odds: Array  # by kind
    won: Numbers  # by kind and open hand: the banker's halves that win
    calls: Array  # by kind and line: how often the banker calls so
    gains: Array  # by kind and line: what the banker wins by it
    doubts: Array  # by line and open hand: how often its player doubts

    def kind(self, head: ArrayLike, tail: ArrayLike) -> Numbers:
        """Of a banker whose halves have these strengths."""
        bands = [np.searchsorted(self.floors, strength, "right") - 1 for strength in (head, tail)]
        return self.kinds[bands[0], bands[1]]


class _Game(NamedTuple):
    """A *claim* is a kill on an open hand, or a go to one."""

    odds: Array  # by kind
    if_believed: Array  # by kind and line: what the banker wins if nobody doubts
    by_doubt: Array  # by kind and claim: how much more if it is doubted
    said: Array  # by line and claim: 1 if the line makes it


def duelling_seats(view: View) -> list[int]:
    """In the order of a line: the open players, and then the covered ones."""
    return [seat for way in STANCES for seat, stance in enumerate(view.stances) if stance == way]


def line_so_far(view: View, solved: Equilibrium) -> NDArray[np.bool_]:
    """Which lines agree with the calls that have been made."""
    calls = [view.calls[seat] for seat in duelling_seats(view)]
    is_bold = [call in ("kill", "look") for call in calls]
    return np.asarray(((solved.lines == is_bold) | [not call for call in calls]).all(1))


@lru_cache(maxsize=256)  # every seat of a hand asks for the same
def solve(stances: Stances) -> Equilibrium:
    house, duels = stances.house, len(stances.opened) + stances.covers
    lines = np.array(list(product((0, 1), repeat=duels)))
    to_beat = np.array(
        [
            [least_to_beat(half, house.banker_wins_ties) for half in split]
            for split in stances.opened
        ]
    ).reshape(-1, 2)
    floors = sorted({0, *to_beat.ravel().tolist(), *(_VALUE_FLOORS if stances.covers else ())})

    heads, tails = np.tril_indices(len(floors))
    bankers = weights("bank", house.strategy, stances.shown, floors)
    cell_odds = bankers[heads, tails] / bankers.sum() + _TINY
    strengths = np.array(floors)[np.stack([heads, tails], 1)]
    cell_won = (strengths[:, None, :] >= to_beat).sum(2)
    cell_looks = _gains_by_looking(stances, floors, bankers)[heads, tails]
    # Cells that stand alike in every duel are one kind.
    standing = cell_won @ 3 ** np.arange(len(to_beat)) + 3 ** len(to_beat) * np.rint(2 * cell_looks)
    _standings, examples, kind_of = np.unique(standing, return_index=True, return_inverse=True)
    kinds = np.zeros((len(floors), len(floors)), np.intp)
    kinds[heads, tails] = kind_of
    kind_odds = np.bincount(kind_of, cell_odds)
    looks, won = np.bincount(kind_of, cell_odds * cell_looks) / kind_odds, cell_won[examples]

    kills, looked = np.hsplit(lines, [len(stances.opened)])
    if_believed = np.outer(looks, looked.sum(1)) + house.cost("kill", "believe") * kills.sum(1)
    by_doubt = np.hstack([_gains_by_a_doubt(house, call)[won] for call in ("kill", "go")])
    said = np.hstack([kills, 1 - kills])
    game = _Game(*(part.astype(np.float32) for part in (kind_odds, if_believed, by_doubt, said)))
    calls, doubts = _regret_matching(game, _ROUNDS_A_DUEL * duels)
    gains = game.if_believed + game.by_doubt @ doubts.T
    to_kills, to_goes = np.hsplit(doubts, 2)
    return Equilibrium(lines, floors, kinds, game.odds, won, calls, gains, to_kills + to_goes)


def _gains_by_a_doubt(house: House, call: str) -> Array:
    """By the banker's halves that win: what the banker gains if this call is doubted."""
    doubted, believed = house.payoffs(call, "doubt"), house.payoffs(call, "believe")
    return np.array([doubted[verdict] - believed[verdict] for verdict in VERDICTS], np.float32)


def _gains_by_looking(stances: Stances, floors: Sequence[int], bankers: Array) -> Array:
    """By band of the head and of the tail: how much more a look is worth than conceding."""
    house = stances.house
    if not stances.covers:
        return np.zeros_like(bankers)
    # Only at the high stakes does a good player cover, so only they say what a cover means.
    covers = weights("cover", "high", stances.shown, floors)
    covers *= covers_kept(floors, 1 + len(stances.opened) + stances.covers)[:, None]
    below = np.tri(len(floors)).T - np.eye(len(floors)) / 2
    beaten = below @ covers @ below.T / covers.sum()
    gains = house.cost("look") * (1 - 2 * beaten) + house.cost("concede")
    usual = weights("look", house.strategy, stances.shown, floors) / (bankers + _TINY)
    return np.asarray(gains + _LOYALTY * (2 * usual - 1))


def _regret_matching(game: _Game, rounds: int) -> tuple[Array, Array]:
    """The average strategies: calls by kind and line, and doubts by line and claim."""
    kind_odds, if_believed, by_doubt, said = game
    calls = np.full_like(if_believed, 1 / len(said))
    call_regrets, all_calls = np.zeros_like(calls), calls.copy()
    doubts = said / 2
    doubt_regrets, belief_regrets, all_doubts = (np.zeros_like(said) for _part in range(3))
    weighted = -kind_odds[:, None] * by_doubt
    for number in range(1, rounds + 1):
        gains = calls.T @ weighted
        by_belief = -doubts * gains
        by_doubting = gains + by_belief
        doubt_regrets = np.maximum(doubt_regrets + by_doubting, 0)
        belief_regrets = np.maximum(belief_regrets + by_belief, 0)
        doubting = np.maximum(doubt_regrets + by_doubting, 0) + _TINY
        doubts = said * doubting / (doubting + np.maximum(belief_regrets + by_belief, 0) + _TINY)

        regrets = if_believed + by_doubt @ doubts.T
        regrets -= np.einsum("kl,kl->k", calls, regrets)[:, None]
        call_regrets = np.maximum(call_regrets + regrets, 0)
        calls = np.maximum(call_regrets + regrets, _TINY)
        calls /= calls.sum(1, keepdims=True)

        all_calls += number**2 * calls
        all_doubts += number**2 * doubts
    total = sum(number**2 for number in range(rounds + 1))
    return all_calls / all_calls.sum(1, keepdims=True), np.asarray(all_doubts / total)
