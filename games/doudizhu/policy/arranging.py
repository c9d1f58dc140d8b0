"""Sorts hands into the few plays that would empty them, as a person does on picking one up."""

from typing import NamedTuple

import numpy as np

from games.doudizhu.plays import CHAINABLE, EVERY_RANK, JOKERS, ONE
from games.doudizhu.policy.bodies import CARDS, CHAINS, Array, at_least, count, holds

# A play costs a turn. Loose low cards cost more, and a bomb wins a turn back.
_TURN, _LOOSE_LOW_CARD, _TOP_CARDS, _BOMB = 10, 2, 2, -6
_BELOW_JACK = sum(ONE[:8])
_CHAIN_CARDS = CARDS[CHAINS]


class Arrangement(NamedTuple):
    """Its runs and pair runs, and the masks of the ranks that are left, by their cards."""

    cost: Array
    turns: Array
    chains: Array  # how many
    first_chain: Array  # its body
    singles: Array
    pairs: Array
    triples: Array
    bombs: Array  # with the red joker for a rocket


def arrange(hands: Array) -> Arrangement:
    best = _without_chains(hands)
    singles, pairs = at_least(hands, 1) & CHAINABLE, at_least(hands, 2) & CHAINABLE
    two_in_a_row = singles & singles >> 4
    starts = two_in_a_row & two_in_a_row >> 8 & singles >> 16 | pairs & pairs >> 4 & pairs >> 8
    if not starts.any():
        return best
    [able] = starts.nonzero()
    row, chain = np.divmod(np.flatnonzero(holds(hands[able, None], _CHAIN_CARDS)), len(CHAINS))
    rest = arrange(hands[able[row]] - _CHAIN_CARDS[chain])
    ranked = rest.cost.astype(np.int64) * len(row) + np.arange(len(row))
    cheapest = np.minimum.reduceat(ranked, np.searchsorted(row, np.arange(len(able)))) % len(row)
    cheapest = cheapest[rest.cost[cheapest] + _TURN < best.cost[able]]
    longer = (rest.cost + _TURN, rest.turns + 1, rest.chains + 1, CHAINS[chain], *rest[4:])
    improved = able[row[cheapest]]
    for column, better in zip(best, longer, strict=True):
        column[improved] = better[cheapest]
    return best


def _without_chains(hands: Array) -> Arrangement:
    has_rocket = hands & JOKERS == JOKERS
    bombs = (hands >> 2 & EVERY_RANK) + has_rocket * ONE[-1]
    hands = hands - has_rocket * JOKERS
    odd, two_or_three = hands & EVERY_RANK, hands >> 1 & EVERY_RANK
    triples = odd & two_or_three
    singles, pairs = odd - triples, two_or_three - triples
    loose, carried = singles + pairs, count(triples)
    bodies = carried - count(triples & (triples & CHAINABLE) >> 4)
    low = np.maximum(0, count(loose & CHAINABLE) - carried).astype(np.int16)
    cost = (
        _TURN * (low + bodies)
        + _LOOSE_LOW_CARD * np.maximum(0, count(singles & _BELOW_JACK) - carried)
        + _TOP_CARDS * count(loose & ~CHAINABLE)
        + _BOMB * count(bombs)
    )
    turns = np.maximum(0, count(loose) - carried) + bodies + count(bombs)
    no_chains = np.zeros_like(turns), np.zeros_like(hands)
    return Arrangement(cost, turns, *no_chains, singles, pairs, triples, bombs)
