"""Describes decisions as yes or no: a row for each input of the network, a column for each case.

After any change here, run `python -m tools.train_doudizhu`.
"""

from functools import cache

import numpy as np

from games.doudizhu.memory import LANDLORD
from games.doudizhu.plays import ACE, ALL_CARDS, EVERY_RANK, ONE, TWO, copies
from games.doudizhu.policy.arranging import Arrangement, arrange
from games.doudizhu.policy.bodies import (
    CARDS,
    HEIGHT,
    IS_BOMB,
    KICKERS,
    LENGTH,
    PASS,
    SHAPE,
    SIZE,
    WIDTH,
    Array,
    at_least,
    count,
    height,
    higher_bodies,
)
from games.doudizhu.policy.positions import Moves, Positions

_ONE = np.array(ONE)[:, None]
_RANK_OF_CARD, _COPY = np.array(
    [(rank, copy) for rank in range(len(ONE)) for copy in range(copies(ALL_CARDS, rank))], np.uint8
).T
_CARDS_LEFT = (2, 3, 4, 5, 6, 7, 9, 11, 13, 15, 17)
_RANKS = (2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15)
_ROUGH_RANKS = (1, 4, 7, 10, 12, 14)


def steps(values: Array, *limits: int) -> Array:
    """Whether each value reaches each limit."""
    return values.astype(np.int8, copy=False) >= _as_column(limits)


def each_card(cards: Array) -> Array:
    counts = (cards >> 4 * np.arange(len(ONE))[:, None]).astype(np.uint8) & 15
    held: Array = counts[_RANK_OF_CARD] > _COPY[:, None]
    return held


def describe_positions(hands: Array, at: Positions) -> Array:
    unseen, table = at.unplayed - hands, at.to_beat
    shown = at_least(at.stock + 4 * EVERY_RANK - at.played[LANDLORD], 5)
    parts = [
        np.arange(3)[:, None] == np.full(len(hands), at.turn),
        np.arange(3)[:, None] == (at.owner - at.turn) % 3,
        each_card(hands),
        each_card(unseen),
        shown & _ONE > 0,  # what the landlord took, and must still hold
        steps(at.bombs, 1, 2),
        steps(count(at_least(unseen, 4)), 1, 2, 3),
        steps(at.counts[at.turn], *_CARDS_LEFT),
        _describe_body(table),
        steps(higher_bodies(unseen, table), 1, 2, 3, 5),
    ]
    for other in at.others:
        parts += [
            steps(at.counts[other], *_CARDS_LEFT),
            at.played[other] & 15 * _ONE > 0,
            at_least(at.played[other], 2) & _ONE[:-2] > 0,
            *(steps(at.declined[other, width], 4, 7, 10, 12, 13, 14, 16) for width in (1, 2)),
            steps(at.declined[other, 3], 7, 16),
        ]
        for body in (at.last_play[other], at.last_lead[other]):
            parts += [steps(SIZE[body], 2, 3, 5), steps(HEIGHT[body], *_ROUGH_RANKS)]
    return np.vstack(parts)


def describe_moves(hands: Array, at: Positions, moves: Moves) -> tuple[Array, Arrangement]:
    """Each move and the cards that it leaves, and how those are arranged."""
    position, body, cards = moves
    rest, unseen = hands[position] - cards, (at.unplayed - hands)[position]
    left, size = arrange(rest), SIZE[body]
    alike = np.choose(WIDTH[body], [0 * rest, left.singles, left.pairs, left.triples, left.bombs])
    lower = count(alike & (CARDS[body] & -CARDS[body]) - 1)
    parts = [
        _describe_body(body),
        steps(height(cards - CARDS[body]), 5, 9, 12, 13),
        steps(higher_bodies(unseen, body), 1, 2, 3, 4, 6, 8),
        steps(left.cost - arrange(hands).cost[position], -13, -11, -9, -3, -1, 1, 5, 11, 19),
        steps(lower, 1, 2, 3),
        steps(count(alike) - lower, 1, 2, 3),
        describe_cards(rest, left),
        describe_control(rest, left, unseen),
    ]
    for other in at.others:
        declined = at.declined[other, WIDTH[body], position]
        parts += [steps(at.counts[other, position] - size, 0, 1), declined <= HEIGHT[body]]
    return np.vstack(parts), left


def describe_cards(hands: Array, arranged: Arrangement) -> Array:
    return np.vstack(
        [
            steps(arranged.turns, 1, 2, 3, 4, 5, 6, 7, 8, 9),
            steps(arranged.cost // 2, 0, 3, 6, 9, 12, 16, 20, 25, 30, 36),
            arranged.singles & _ONE > 0,
            arranged.pairs & _ONE[:-2] > 0,
            steps(count(arranged.singles), 1, 2, 3, 4),
            steps(count(arranged.pairs), 1, 2, 3),
            steps(count(arranged.triples), 1, 2),
            steps(height(arranged.triples), 5, 9, 12),
            steps(arranged.chains, 1, 2),
            steps(count(arranged.bombs), 1, 2),
            steps(hands >> 4 * ACE & 15, 1, 2, 3),
            steps(hands >> 4 * TWO & 15, 1, 2, 3),
            hands & _ONE[-2:] > 0,
        ]
    )


def describe_control(hands: Array, arranged: Arrangement, against: Array) -> Array:
    """Which groups those other cards can beat, and so who will have the lead."""
    rivals = [at_least(against, width) for width in (1, 2, 3)]
    top_single, top_pair, top_triple = (-1 << 4 * _below_top(ranks) for ranks in rivals)
    singles, pairs, carried = arranged.singles, arranged.pairs, count(arranged.triples)
    sure_singles = count(singles & top_single)
    sure_sets = count(pairs & top_pair | arranged.triples & top_triple)
    loose = count(singles & ~top_single | pairs & ~top_pair)
    chain = higher_bodies(against, arranged.first_chain)
    weak = np.maximum(0, loose - carried) + count(arranged.triples & ~top_triple) + (chain > 0)
    for kicker in (0, 1):
        singles = singles & singles - (carried > kicker)
    second = singles & singles - 1
    return np.vstack(
        [
            steps(sure_singles, 1, 2),
            steps(sure_sets, 1, 2),
            steps(
                np.sum([count(at_least(hands & top_single, n)) for n in (1, 2, 3)], 0), 1, 2, 3, 4
            ),
            steps(chain, 1, 3),
            steps(weak, 1, 2, 3, 4, 5, 6),
            steps(weak - sure_singles - sure_sets - count(arranged.bombs), -1, 0, 1, 2, 3, 4),
            steps(_above_lowest(singles, rivals[0]), 1, 2, 3, 5, 8),
            steps(_above_lowest(second, rivals[0]), 1, 2, 3, 5, 8),
            steps(_above_lowest(second & second - 1, rivals[0]), 1, 3, 5),
            steps(_above_lowest(pairs, rivals[1]), 1, 2, 4),
            steps(_above_lowest(pairs & pairs - 1, rivals[1]), 1, 2, 4),
            steps(count(rivals[0] >> 4 * height(hands)), 1, 2, 3, 5),
            steps(count(rivals[1] >> 4 * height(at_least(hands, 2))), 1, 2, 3),
        ]
    )


def _describe_body(body: Array) -> Array:
    return _bodies().take(body, axis=1)


@cache
def _bodies() -> Array:
    return np.vstack(
        [
            np.array([PASS, 1, 2])[:, None] == SHAPE,
            IS_BOMB,
            KICKERS > 0,
            steps(WIDTH, 2, 3, 4),
            steps(LENGTH, 2, 5),
            steps(SIZE, 5, 6, 8),
            steps(HEIGHT, *_RANKS),
        ]
    )


@cache
def _as_column(limits: tuple[int, ...]) -> Array:
    return np.array(limits, np.int8)[:, None]


def _below_top(ranks: Array) -> Array:
    return (height(ranks) - 1).clip(min=0).astype(np.int64)


def _above_lowest(mine: Array, theirs: Array) -> Array:
    lowest: Array = mine & -mine
    return count(theirs & -lowest << 4)
