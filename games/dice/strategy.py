"""The solved strategy for two seats of five dice: each hand's mix after the latest bids.

A network is vague about bids that it seldom meets, and an opponent can learn which those are. The
table has every credible bid. It is written by tools/solve_dice.py.
"""

from collections.abc import Sequence
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

import numpy as np

from games.dice.bids import HAND_SIZE, Bid
from games.dice.features import BIDS, CODES, Array
from games.dice.network import FOLDER

HANDS = {
    hand: place for place, hand in enumerate(combinations_with_replacement(range(1, 7), HAND_SIZE))
}
RULES = {"classic": (False, False), "bar": (True, True)}  # zhai and chop
ALWAYS = 250  # a stored share of 100%
CHALLENGES, CHOPS, COUNTERS = range(len(BIDS), len(BIDS) + 3)  # the rows that are no bid's


class Entry(NamedTuple):
    """How often each move is made after some bids, by hand."""

    raises: Sequence[Bid]
    shares: Array  # of each raise, then of the challenge and the chop
    counters: Array  # how often the last bidder would counter a chop


def remembered(bids: Sequence[Bid]) -> int:
    """A number for the last two bids, and for whether there were more."""
    key = min(len(bids), 3)
    for bid in bids[-2:]:
        key = key * len(BIDS) + CODES[bid]
    return key


def solved(
    bids: Sequence[Bid], counts: Sequence[int], has_zhai: bool, has_chop: bool
) -> Entry | None:
    name = next((name for name in RULES if RULES[name] == (has_zhai, has_chop)), None)
    if name is None or tuple(counts) != (HAND_SIZE, HAND_SIZE):
        return None
    keys, moves, rows = _load(name)
    key = remembered(bids)
    found = slice(*np.searchsorted(keys, [key, key + 1]))
    if not (codes := moves[found].tolist()):
        return None
    shares = rows[found].astype(np.float32)
    raises = [BIDS[code] for code in codes[:-3]]
    return Entry(raises, shares[:-1] / shares[:-1].sum(0), shares[-1] / ALWAYS)


@cache
def _load(name: str) -> tuple[Array, Array, Array]:
    with np.load(FOLDER / f"{name}.npz") as stored:
        return stored["keys"], stored["moves"], stored["rows"]
