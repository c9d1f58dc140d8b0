"""Finds the most valuable way to read a complete hand as sets and a pair.

Wenqian and yazi come in whole tens, so rounding never changes which of two readings of one
style is ahead. The search can therefore add up hu group by group, and remember the best
reading of each remainder.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from games.changpai.cards import (
    HONOURS,
    NAMES,
    NATURALS,
    WENQIAN,
    WILD,
    Hand,
    Kind,
    holds,
    lowest,
    multiplier,
    number,
    pack,
)
from games.changpai.holdings import Form, Holding, Tariff
from games.changpai.shapes import spare_wilds

Style: TypeAlias = Literal["piao", "qing", "ta"]
STYLES: tuple[Style, ...] = ("piao", "qing", "ta")  # of equal totals, the earlier counts

YAZI_HU = 10
_WENQIAN_HU = (0, 20, 50, 100, 200)


def wenqian_hu(runs: int) -> int:
    return _WENQIAN_HU[min(runs, len(_WENQIAN_HU) - 1)]


class Meld(NamedTuple):
    """A concealed set or the pair. `kinds` are what its `cards`, wilds included, stand for."""

    kinds: tuple[Kind, ...]
    cards: tuple[Kind, ...]
    winning: int | None = None  # the place of the winning card

    @property
    def is_pair(self) -> bool:
        return len(self.kinds) == 2

    @property
    def is_run(self) -> bool:
        return self.kinds[0] != self.kinds[1]

    def fits(self, style: Style) -> bool:
        if self.is_pair or style == "ta":
            return True
        return self.is_run if style == "qing" else not self.is_run or self.kinds == WENQIAN

    def is_yazi(self, single_wait: bool) -> bool:
        if self.winning is None or not self.is_run:
            return self.winning is not None and self.is_pair and single_wait
        return self.winning == 1 or (self.winning, number(self.kinds[0])) in ((2, 1), (0, 7))

    def holding(self, tariff: Tariff, self_drawn: bool) -> Holding | None:
        claimed = self.winning is not None and not self_drawn
        if self.is_run or (self.is_pair and WILD in self.cards):
            return None
        if self.is_pair:
            form = Form.CLAIMED_PAIR if claimed else Form.PAIR
        elif WILD in self.cards:
            form = Form.CLAIMED_WILD_THREE if claimed else Form.WILD_THREE
        else:
            form = Form.CLAIMED_THREE if claimed else Form.THREE
        holding = tariff.holding(form, self.kinds[0])
        return holding if holding.base else None


_Reading: TypeAlias = tuple[int, tuple[Meld, ...]]


class Reader:
    """Reads hands in one style. Hands that differ by a card share most of the work."""

    def __init__(self, style: Style, tariff: Tariff, self_drawn: bool, single_wait: bool) -> None:
        self._style = style
        self._tariff = tariff
        self._self_drawn = self_drawn
        self._single_wait = single_wait
        self._worths: dict[Meld, int] = {}
        self._best: dict[tuple[Hand, bool, Kind | None, int], _Reading | None] = {}

    def read(self, hand: Hand, winning: Kind) -> tuple[Meld, ...] | None:
        best = self._search(hand, True, winning, 0)
        return None if best is None else best[1]

    def _search(
        self, hand: Hand, needs_pair: bool, winning: Kind | None, wenqian: int
    ) -> _Reading | None:
        """`winning` is None once that card has its place; `wenqian` counts those read so far."""
        if not hand:
            return None if needs_pair or winning is not None else (0, ())
        key = (hand, needs_pair, winning, wenqian)
        if key not in self._best:
            possible = spare_wilds(hand, with_pair=needs_pair) >= 0
            self._best[key] = max(self._readings(*key), key=_hu, default=None) if possible else None
        return self._best[key]

    def _readings(
        self, hand: Hand, needs_pair: bool, winning: Kind | None, wenqian: int
    ) -> Iterator[_Reading]:
        first = lowest(hand)
        if winning is not None and winning < first:
            return
        dearest = _dearest(self._tariff.flips)
        for cards, meld in _melds_from(first, dearest, self._style, winning):
            if not holds(hand, cards) or (meld.is_pair and not needs_pair):
                continue
            runs = wenqian + (meld.kinds == WENQIAN)
            unplaced = winning if meld.winning is None else None
            rest = self._search(hand - cards, needs_pair and not meld.is_pair, unplaced, runs)
            if rest is not None:
                hu = self._worth(meld) + wenqian_hu(runs) - wenqian_hu(wenqian)
                yield hu + rest[0], (meld, *rest[1])

    def _worth(self, meld: Meld) -> int:
        if meld not in self._worths:
            holding = meld.holding(self._tariff, self._self_drawn)
            yazi = YAZI_HU if meld.is_yazi(self._single_wait) else 0
            self._worths[meld] = yazi + (holding.hu if holding else 0)
        return self._worths[meld]


def _hu(reading: _Reading) -> int:
    return reading[0]


@lru_cache(maxsize=len(NAMES) ** 2)
def _dearest(flips: tuple[Kind, ...]) -> Kind:
    return max(NATURALS, key=lambda kind: multiplier(kind, flips))


@lru_cache(maxsize=2048)
def _melds_from(
    first: Kind, dearest: Kind, style: Style, winning: Kind | None
) -> list[tuple[Hand, Meld]]:
    """Each meld whose lowest card is `first`, with the winning card in each place or in none."""
    return [
        (pack(meld.cards), meld._replace(winning=place))
        for meld in (_all_wild(dearest) if first == WILD else _with_natural(first))
        if meld.fits(style)
        for place in (None, *(at for at, card in enumerate(meld.cards) if card == winning))
    ]


def _all_wild(dearest: Kind) -> list[Meld]:
    # No other three is worth more than the dearest, and no other run more than a wenqian.
    return [
        Meld(kinds, (WILD,) * len(kinds)) for kinds in (WENQIAN, (dearest,) * 3, (dearest,) * 2)
    ]


def _with_natural(first: Kind) -> Iterator[Meld]:
    for length in (3, 2):
        for wilds in range(length):
            yield Meld((first,) * length, (first,) * (length - wilds) + (WILD,) * wilds)
    for start in (first, first - 1, first - 2):
        if first < HONOURS and start // 9 == (start + 2) // 9:
            run = (start, start + 1, start + 2)
            places = [(k,) if k == first else (WILD,) if k < first else (k, WILD) for k in run]
            yield from (Meld(run, cards) for cards in product(*places))
