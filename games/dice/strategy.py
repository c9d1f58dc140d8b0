"""The solved strategy for two seats: each hand's mix after the latest bids.

A network is vague about bids that it seldom meets, and an opponent can learn which those are. A
table has every credible bid. tools/solve_dice.py writes one for each two numbers of dice.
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
    hand: place
    for size in range(1, HAND_SIZE + 1)
    for place, hand in enumerate(combinations_with_replacement(range(1, 7), size))
}
RULES = {"classic": (False, False), "bar": (True, True)}  # zhai and chop
ALWAYS = 16  # the stored weight of a hand's likeliest move, and of a sure counter
CHALLENGES, CHOPS, COUNTERS = range(len(BIDS), len(BIDS) + 3)  # the rows that are no bid's


class Entry(NamedTuple):
    """How often each move is made after some bids, by hand.

    A hand has no moves after bids that it would not have made itself, which halves a table's size.
    """

    raises: Sequence[Bid]
    shares: Array  # of each raise, then of the challenge and the chop
    counters: Array  # how often it would counter a chop, if the last bid were its own


def remembered(bids: Sequence[Bid]) -> int:
    """A number for the last two bids, and for whether there were more."""
    key = min(len(bids), 3)
    for bid in bids[-2:]:
        key = key * len(BIDS) + CODES[bid]
    return key


def file_of(rules: str, own: int, other: int) -> str:
    return f"{rules}/{own}-{other}.npz"


def solved(
    bids: Sequence[Bid], counts: Sequence[int], seat: int, has_zhai: bool, has_chop: bool
) -> Entry | None:
    rules = next((name for name in RULES if RULES[name] == (has_zhai, has_chop)), None)
    if rules is None or len(counts) != 2:
        return None
    if (table := _load(file_of(rules, counts[seat], counts[1 - seat]))) is None:
        return None
    keys, moves, rows = table
    key = remembered(bids)
    found = slice(*np.searchsorted(keys, [key, key + 1]))
    if not (codes := moves[found].tolist()):
        return None
    shares = rows[found].astype(np.float32)
    raises = [BIDS[code] for code in codes[:-3]]
    return Entry(raises, shares[:-1] / np.maximum(shares[:-1].sum(0), 1), shares[-1] / ALWAYS)


@cache
def _load(file: str) -> tuple[Array, Array, Array] | None:
    if not (FOLDER / file).exists():
        return None
    with np.load(FOLDER / file) as stored:
        return stored["keys"], stored["moves"], stored["rows"]
