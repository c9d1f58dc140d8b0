"""Finds the most valuable way to read a complete hand as sets and a pair.

Wenqian and yazi come in whole tens, so rounding never changes which of two readings of one
style is ahead. The search can therefore add up hu group by group, and remember the best
reading of each remainder.
"""

from collections.abc import Iterator
from itertools import product
from typing import Literal, NamedTuple, TypeAlias

from games.changpai.cards import (
    COPIES,
    HONOURS,
    NATURALS,
    ONE,
    WENQIAN,
    WILD,
    Flips,
    Hand,
    Kind,
    copies,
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
_Remainder: TypeAlias = tuple[Hand, Kind | None]  # with the winning card, until that has its place


class _Option(NamedTuple):
    meld: Meld
    hu: int
    cards: Hand
    unplaced: Kind | None
    stood_for: Hand  # a mask of the kinds that its wilds stand for


class Reader:
    """Reads hands of one size in one style. Hands that differ by a card share most of the work."""

    def __init__(self, style: Style, tariff: Tariff, self_drawn: bool, single_wait: bool) -> None:
        self._style = style
        self._tariff = tariff
        self._self_drawn = self_drawn
        self._single_wait = single_wait
        a, b = [(COPIES - tariff.flips.count(kind)) * ONE[kind] for kind in tariff.flips]
        self._whole_generals = {0, a, b, a | b}
        self._options: dict[tuple[Kind | None, Kind | None], list[_Option]] = {}
        self._with_wenqian: dict[_Remainder, _Reading | None] = {}
        self._plain: dict[_Remainder, _Reading | None] = {}

    def read(self, hand: Hand, winning: Kind) -> tuple[Meld, ...] | None:
        best = self._take_wenqian(hand, winning, 0)
        return None if best is None else best[1]

    def _take_wenqian(self, hand: Hand, winning: Kind | None, taken: int) -> _Reading | None:
        """Wenqian come first, because what each adds depends on how many there are."""
        if (hand, winning) in self._with_wenqian:
            return self._with_wenqian[hand, winning]
        best = self._take_melds(hand, winning, needs_pair=True)
        next_one = wenqian_hu(taken + 1) - wenqian_hu(taken)
        for option in self._melds(None, winning) if next_one and spare_wilds(hand) >= 0 else ():
            if self._is_worth_trying(option, hand):
                rest = self._take_wenqian(hand - option.cards, option.unplaced, taken + 1)
                best = _better(best, option.meld, option.hu + next_one, rest)
        self._with_wenqian[hand, winning] = best
        return best

    def _take_melds(self, hand: Hand, winning: Kind | None, needs_pair: bool) -> _Reading | None:
        if not hand:
            return (0, ()) if winning is None and not needs_pair else None
        if (hand, winning) in self._plain:
            return self._plain[hand, winning]
        best = None
        can_place = winning is None or copies(hand, winning)
        if can_place and spare_wilds(hand, with_pair=needs_pair) >= 0:
            for option in self._melds(lowest(hand), winning):
                if self._is_worth_trying(option, hand) and (needs_pair or not option.meld.is_pair):
                    still_needs_pair = needs_pair and not option.meld.is_pair
                    rest = self._take_melds(hand - option.cards, option.unplaced, still_needs_pair)
                    best = _better(best, option.meld, option.hu, rest)
        self._plain[hand, winning] = best
        return best

    def _is_worth_trying(self, option: _Option, hand: Hand) -> bool:
        """A wild need not stand for a card that is still in the hand, as the two could swap.

        The swap could cost only if one is the winning card, or if it broke up a flipped kind.
        """
        left = hand - option.cards
        return holds(hand, option.cards) and left & option.stood_for in self._whole_generals

    def _melds(self, first: Kind | None, winning: Kind | None) -> list[_Option]:
        """Those whose lowest card is `first` (None: the wenqian), the dearest for any cards."""
        if (first, winning) not in self._options:
            options = [self._option(m, winning) for m in _placings(self._shapes(first), winning)]
            by_worth = sorted(options, key=lambda option: option.hu)
            dearest = {(option.cards, option.unplaced): option for option in by_worth}
            self._options[first, winning] = list(dearest.values())
        return self._options[first, winning]

    def _option(self, meld: Meld, winning: Kind | None) -> _Option:
        holding = meld.holding(self._tariff, self._self_drawn)
        hu = (holding.hu if holding else 0) + YAZI_HU * meld.is_yazi(self._single_wait)
        stood_for = {
            kind
            for place, kind in enumerate(meld.kinds)
            if meld.cards[place] == WILD and place != meld.winning
        }
        mask = 15 * pack(kind for kind in stood_for if kind != winning)
        unplaced = winning if meld.winning is None else None
        return _Option(meld, hu, pack(meld.cards), unplaced, mask)

    def _shapes(self, first: Kind | None) -> list[Meld]:
        if first is None:
            return [Meld(WENQIAN, cards) for cards in product(*[(k, WILD) for k in WENQIAN])]
        flips = self._tariff.flips
        return [
            meld
            for meld in (_all_wild(flips) if first == WILD else _with_natural(first))
            if meld.fits(self._style) and meld.cards.count(first) + flips.count(first) <= COPIES
        ]


def _better(best: _Reading | None, meld: Meld, hu: int, rest: _Reading | None) -> _Reading | None:
    if rest is None or (best is not None and best[0] >= hu + rest[0]):
        return best
    return hu + rest[0], (meld, *rest[1])


def _placings(melds: list[Meld], winning: Kind | None) -> Iterator[Meld]:
    """Each meld without the winning card, and with it in each place that it can have."""
    for meld in melds:
        yield meld
        places = [at for at, card in enumerate(meld.cards) if card == winning]
        yield from (Meld(meld.kinds, meld.cards, place) for place in places)


def _all_wild(flips: Flips) -> list[Meld]:
    # No other three is worth more than the dearest, and no other run more than a wenqian.
    dearest = max(NATURALS, key=lambda kind: multiplier(kind, flips))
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
