"""A seat's hu, with every term of the sum, and the payments that follow."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from games.changpai.cards import COPIES, ONE, SEATS, WENQIAN, WILD, WILDS, Hand, Kind, copies
from games.changpai.holdings import Holding, Laid, Tariff
from games.changpai.house_rules import HouseRules
from games.changpai.reading import STYLES, YAZI_HU, Meld, Reader, Style, wenqian_hu
from games.changpai.shapes import waits

WIN_HU = 20
SELF_DRAWN_HU = 10
STYLE_HU: dict[Style, int] = {"piao": 30, "qing": 80, "ta": 0}
BONUS_HU = (0, 10, 30, 50, 100, 200)


class Cards(NamedTuple):
    """All that one seat has. `aside` counts its bonus cards."""

    hand: Hand
    laid: tuple[Laid, ...]
    tariff: Tariff
    aside: int = 0


class Win(NamedTuple):
    style: Style
    melds: tuple[Meld, ...]
    laid: tuple[Laid, ...]
    self_drawn: bool
    yazi: bool

    @property
    def wenqian(self) -> int:
        return sum(meld.kinds == WENQIAN for meld in self.melds)


class Count(NamedTuple):
    holdings: tuple[Holding, ...] = ()
    win: Win | None = None
    aside: int = 0
    limit: int | None = None

    @property
    def unrounded(self) -> int:
        return sum(holding.hu for holding in self.holdings)

    @property
    def bottom(self) -> int:
        return -(-self.unrounded // 10) * 10

    @property
    def terms(self) -> list[int]:
        """What is added up before a piao is doubled."""
        if self.win is None:
            return [self.bottom]
        return [
            WIN_HU,
            STYLE_HU[self.win.style],
            self.bottom,
            wenqian_hu(self.win.wenqian),
            SELF_DRAWN_HU * self.win.self_drawn,
            YAZI_HU * self.win.yazi,
        ]

    @property
    def factor(self) -> int:
        return 2 if self.win and self.win.style == "piao" else 1

    @property
    def unlimited(self) -> int:
        return sum(self.terms) * self.factor + BONUS_HU[self.aside]

    @property
    def hu(self) -> int:
        return self.unlimited if self.limit is None else min(self.unlimited, self.limit)


class Payment(NamedTuple):
    payer: int
    payee: int
    points: int


def count_loser(cards: Cards, rules: HouseRules) -> Count:
    holdings = cards.tariff.laid(cards.laid) + cards.tariff.concealed(cards.hand)
    return Count(tuple(holdings), None, cards.aside, rules.limit)


def count_winner(cards: Cards, winning: Kind, self_drawn: bool, rules: HouseRules) -> Count:
    """The best reading of a complete hand, which includes the winning card."""
    return _WinCounter(cards, self_drawn, rules).count(cards.hand, winning)


@lru_cache(maxsize=1024)
def count_waits(cards: Cards, rules: HouseRules) -> tuple[tuple[Kind, int], ...]:
    """Each card that completes a ready hand, and its hu as a discard. A wild has to be drawn."""
    claimed, drawn = _WinCounter(cards, False, rules), _WinCounter(cards, True, rules)
    in_play = [kind for kind in waits(cards.hand) if _can_come(kind, cards, rules)]
    return tuple(
        (kind, (drawn if kind == WILD else claimed).count(cards.hand + ONE[kind], kind).hu)
        for kind in in_play
    )


def payments(
    hu: Sequence[int], winner: int | None, discarder: int | None, rules: HouseRules
) -> tuple[Payment, ...]:
    if winner is None or rules.settle == "difference":
        pairs = permutations(range(SEATS), 2)
        return tuple(Payment(a, b, hu[b] - hu[a]) for a, b in pairs if hu[b] > hu[a])
    if rules.settle == "discarder" and discarder is not None:
        return (Payment(discarder, winner, 2 * hu[winner]),)
    return tuple(Payment(seat, winner, hu[winner]) for seat in range(SEATS) if seat != winner)


def balances(paid: Iterable[Payment]) -> tuple[int, ...]:
    gains = [0] * SEATS
    for payer, payee, points in paid:
        gains[payer] -= points
        gains[payee] += points
    return tuple(gains)


def _can_come(kind: Kind, cards: Cards, rules: HouseRules) -> bool:
    """Whether the deck has a copy beyond the flips and the seat's own cards."""
    held = copies(cards.hand, kind)
    if kind == WILD:
        return rules.wilds == "on" and held < WILDS
    laid = sum(one.cards.count(kind) for one in cards.laid)
    return held + laid + cards.tariff.flips.count(kind) < COPIES


class _WinCounter:
    def __init__(self, cards: Cards, self_drawn: bool, rules: HouseRules) -> None:
        self._cards = cards
        self._self_drawn = self_drawn
        self._rules = rules
        self._readers = {
            style: Reader(style, cards.tariff, self_drawn, rules.single_wait)
            for style in STYLES
            if not (style == "qing" and cards.laid)
        }

    def count(self, hand: Hand, winning: Kind) -> Count:
        # A "ta" reading may in truth be a piao or a qing; it then loses to itself in that style.
        counts = [
            self._count(style, melds)
            for style, reader in self._readers.items()
            if (melds := reader.read(hand, winning))
        ]
        return max(counts, key=lambda count: count.unlimited)

    def _count(self, style: Style, melds: tuple[Meld, ...]) -> Count:
        _hand, laid, tariff, aside = self._cards
        concealed = filter(None, [meld.holding(tariff, self._self_drawn) for meld in melds])
        yazi = any(meld.is_yazi(self._rules.single_wait) for meld in melds)
        win = Win(style, melds, laid, self._self_drawn, yazi)
        return Count((*tariff.laid(laid), *concealed), win, aside, self._rules.limit)
