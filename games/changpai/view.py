"""What one seat, or the public, knows of a hand."""

from typing import Literal, NamedTuple, TypeAlias

from games.changpai.cards import ONE, WILD, Flips, Hand, Kind
from games.changpai.count import Cards, Count, Payment
from games.changpai.holdings import Laid, Tariff
from games.changpai.house_rules import HouseRules

Act: TypeAlias = Literal[
    "discard",
    "peng",
    "kong",
    "added kong",
    "concealed kong",
    "aside",
    "win",
    "self-drawn",
    "washout",
]


class Event(NamedTuple):
    """Something that the whole table saw. A pass, a draw or a beaten claim never is."""

    seat: int
    act: Act
    kind: Kind = WILD


class Ending(NamedTuple):
    winner: int | None
    counts: tuple[Count, ...]
    payments: tuple[Payment, ...]


class View(NamedTuple):
    """After a discard the public part stands still until someone acts, claims or no claims."""

    seat: int | None
    waiting: tuple[int, ...]
    events: tuple[Event, ...]
    rules: HouseRules
    flips: Flips
    stock: int
    laid: tuple[tuple[Laid, ...], ...]
    discards: tuple[tuple[Kind, ...], ...]
    aside: tuple[int, ...]
    ending: Ending | None
    # The rest is the seat's own.
    hand: Hand = 0
    dealt: frozenset[Kind] = frozenset()
    drawn: Kind | None = None
    drawn_aside: int = 0  # bonus cards that came with the draw, which the table has yet to see
    claim: str = ""  # made, and not yet decided

    @property
    def offer(self) -> Event | None:
        """The last discard, until someone acts on it or after it."""
        return self.events[-1] if self.events and self.events[-1].act == "discard" else None

    @property
    def cards(self) -> Cards:
        assert self.seat is not None
        aside = self.aside[self.seat] + self.drawn_aside
        return Cards(self.hand, self.laid[self.seat], Tariff(self.flips, self.dealt), aside)

    def before_draw(self) -> "View | None":
        """The view while others might still claim the discard that this seat's draw followed."""
        if self.drawn is None or self.offer is None or self.offer.kind == WILD:
            return None
        return self._replace(hand=self.hand - ONE[self.drawn], drawn=None, drawn_aside=0)
