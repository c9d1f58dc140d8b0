"""What a seat, or the public, may see of a hand."""

from typing import Literal, NamedTuple, TypeAlias

from games.shuiyu.duels import BANKER, Duel
from games.shuiyu.halves import Special, Split, Verdict, compare
from games.shuiyu.house import House

Phase: TypeAlias = Literal["split", "call", "reply", "over"]


class Event(NamedTuple):
    """`kind` is a move's verb, `fish`, `supreme` or `reveal`. A call's seat is the one called."""

    kind: str
    seat: int
    split: Split | None = None


class View(NamedTuple):
    """Tuples go by seat, with "" or None for what has not happened or is hidden."""

    seat: int | None
    waiting: tuple[int, ...]
    events: tuple[Event, ...]
    house: House
    phase: Phase
    specials: tuple[Special, ...]
    shown: tuple[Split | None, ...]
    stances: tuple[str, ...]
    calls: tuple[str, ...]
    replies: tuple[str, ...]
    duels: tuple[Duel, ...]
    result: tuple[int, ...] | None
    # The rest is the seat's own, and empty in the public view.
    cards: tuple[str, ...] = ()
    splits: tuple[Split, ...] = ()  # strongest head first
    split: Split | None = None
    stance: str = ""

    def halves(self, seat: int) -> Split | None:
        return self.split if seat == self.seat else self.shown[seat]

    def verdict(self, seat: int) -> Verdict | None:
        """How the banker stands against a seat, if both splits can be seen from here."""
        banker, player = self.halves(BANKER), self.halves(seat)
        return compare(banker, player, self.house.banker_wins_ties) if banker and player else None
