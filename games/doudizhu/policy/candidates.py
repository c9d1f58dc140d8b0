"""The moves that the network chooses among: each legal body, with the kickers missed least."""

import numpy as np

from games.doudizhu.plays import JOKERS, ONE, TWO
from games.doudizhu.policy.arranging import arrange
from games.doudizhu.policy.bodies import (
    CARDS,
    KICKER_WIDTH,
    KICKERS,
    MAY_FOLLOW,
    SIZE,
    Array,
    at_least,
    holds,
)
from games.doudizhu.policy.positions import Moves

_ONE = np.array(ONE)
_RELUCTANCE = np.arange(len(ONE)) + 12 * (ONE[TWO] <= _ONE)  # to give a rank away as a kicker
_KICKER_CHOICES = 2


def candidates(hands: Array, counts: Array, to_beat: Array) -> Moves:
    able = MAY_FOLLOW[to_beat] & holds(hands[:, None], CARDS)
    position, body = np.divmod(np.flatnonzero(able), len(CARDS))
    spare = counts[position] - SIZE[body]
    moves = Moves(position, body, CARDS[body]).only(spare >= 0)
    found, taken = [], 0
    while (wants := KICKERS[moves.body] > taken).any():
        found.append(moves.only(~wants))
        taken += 1
        moves = _with_a_kicker(hands, counts, moves.only(wants), taken)
    moves = Moves(*map(np.concatenate, zip(*found, moves, strict=True)))
    return moves.only(moves.position.argsort(kind="stable"))


def _with_a_kicker(hands: Array, counts: Array, moves: Moves, taken: int) -> Moves:
    """The best next kicker, and for the last one the runner-up too."""
    position, body, cards = moves
    rest, width = hands[position] - cards, KICKER_WIDTH[body]
    ranks = at_least(rest, width) & ~at_least(cards, 2)
    may_be_joker = (SIZE[body] == counts[position]) & (hands[position] & JOKERS != JOKERS)
    row, rank = (np.where(may_be_joker, ranks, ranks & ~JOKERS)[:, None] & _ONE).nonzero()
    kicker = width[row] * _ONE[rank]
    order = np.lexsort((2 * arrange(rest[row] - kicker).cost + _RELUCTANCE[rank], row))
    place = np.arange(len(row)) - np.searchsorted(row, row)
    kept = order[place < np.where(KICKERS[body[row]] == taken, _KICKER_CHOICES, 1)]
    return Moves(position[row[kept]], body[row[kept]], cards[row[kept]] + kicker[kept])
