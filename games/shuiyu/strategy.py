"""The solved two-seat strategies, as `python -m tools.solve_shuiyu` writes them.

There is a table for each value of `stakes`. It ignores suits, and has one row for each split of
each ordinary hand, in percent.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from games.shuiyu.halves import STRENGTHS_IN_A_VALUE, Half, Split, Verdict, suitless

_LEAST_HONEST_COVER = 8 * STRENGTHS_IN_A_VALUE
_FEWER_BLUFFS_A_SEAT = 0.035


class Rates(NamedTuple):
    bank: int  # a banker with these cards splits them so
    open: int  # a player splits them so and opens
    cover: int  # a player splits them so and covers
    look: int  # a banker with this split looks at a covered hand
    kill_bigger: int  # a banker who is bigger than this open split says kill
    kill_draw: int
    kill_smaller: int
    doubt_kill: int  # a player with this open split doubts a kill
    doubt_go: int

    def kill(self, verdict: Verdict) -> int:
        if verdict == "bigger":
            return self.kill_bigger
        return self.kill_draw if verdict == "draw" else self.kill_smaller

    def doubt(self, call: str) -> int:
        return self.doubt_kill if call == "kill" else self.doubt_go


Row: TypeAlias = tuple[Split, Rates]


def row_name(split: Split) -> str:
    """The ranks of the halves, such as `K9 43`. Halves equal but for suit go in a fixed order."""
    head, tail = map(ranks_of, split)
    if suitless(split.head) == suitless(split.tail) and head < tail:
        return f"{tail} {head}"
    return f"{head} {tail}"


@cache
def ranks_of(half: Half) -> str:
    return "".join([card[0] for card in half.cards]).replace("1", "T")


def rates(split: Split, stakes: str) -> Rates:
    return table(stakes)[row_name(split)]


def covers_kept(head: ArrayLike, seats: int) -> NDArray[np.float64]:
    """The share of the table's covers that are made with a head of this strength.

    A banker who concedes shows weakness to all the others, and so looks more often at a fuller
    table. Fewer covers can then be bluffs.
    """
    return np.where(np.less(head, _LEAST_HONEST_COVER), 1 - _FEWER_BLUFFS_A_SEAT * (seats - 2), 1)


def stance_weights(row: Row, seats: int) -> tuple[float, float]:
    """How often a player with these cards splits them so and opens, and splits so and covers."""
    split, rate = row
    covers = rate.cover * float(covers_kept(split.head.strength, seats))
    return rate.open + rate.cover - covers, covers


def distinct(splits: Sequence[Split]) -> dict[str, Split]:
    """A hand's splits by row. Of those that differ only in suit, the first stands for all."""
    named: dict[str, Split] = {}
    for split in splits:
        named.setdefault(row_name(split), split)
    return named


def rows(splits: Sequence[Split], stakes: str) -> list[Row]:
    return [(split, table(stakes)[name]) for name, split in distinct(splits).items()]


def table_file(stakes: str) -> Path:
    return Path(__file__).with_name(f"strategy-{stakes}.csv")


@cache
def table(stakes: str) -> dict[str, Rates]:
    _header, *lines = table_file(stakes).read_text(encoding="ascii").splitlines()
    cells = (line.split(",") for line in lines)
    return {name: Rates(*map(int, percents)) for name, *percents in cells}
