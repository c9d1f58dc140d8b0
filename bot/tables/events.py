"""What can happen to a table. The manager stores it, and `bot.messages` tells of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple, TypeAlias

from bot.tables.model import Table, Venue

NewsKind: TypeAlias = Literal[
    "joined",
    "computer joined",
    "left",
    "quit",
    "left in mid-hand",
    "removed",
    "removed in mid-hand",
    "readmitted",
    "stood in for",
    "stepped away",
    "seat freed",
    "back",
    "away",
    "paused",
    "resumed",
    "pause ran out",
    "closing",
    "out of reach",
    "retried",
    "went back",
    "draining",
]
CloseReason: TypeAlias = Literal["", "everybody left", "abandoned", "operator"]


class Motion(NamedTuple):
    kind: Literal["end", "void", "pause", "resume", "kick"]
    player: int = 0  # whom to kick


@dataclass(frozen=True)
class Event:
    pass


@dataclass(frozen=True)
class News(Event):
    """Something that takes one line in each chat that followed the table at the time."""

    kind: NewsKind
    player: int
    venues: tuple[Venue, ...]


@dataclass(frozen=True)
class Voted(Event):
    person: int
    motion: Motion
    lacking: int


@dataclass(frozen=True)
class OutageChanged(Event):
    platform: str
    is_down: bool


@dataclass(frozen=True)
class Said(Event):
    player: int
    words: str
    venues: tuple[Venue, ...]


@dataclass(frozen=True)
class LobbyEnded(Event):
    table: Table  # as it was then


@dataclass(frozen=True)
class InterludeEnded(Event):
    table: Table  # as it was then


@dataclass(frozen=True)
class VenueLeft(Event):
    venue: Venue


@dataclass(frozen=True)
class Moved(Event):
    player: int


@dataclass(frozen=True)
class Asked(Event):
    """The player's surface is to get a prompt, and delivery is to say what became of it."""

    player: int


@dataclass(frozen=True)
class TimeIsUp(Event):
    """Delivery is to say whether the player's platform works."""

    player: int
    serial: int


@dataclass(frozen=True)
class Notified(Event):
    """The player needs a new message, as an edit makes no sound."""

    player: int


@dataclass(frozen=True)
class TurnEnded(Event):
    player: int


@dataclass(frozen=True)
class ComputerDue(Event):
    player: int


@dataclass(frozen=True)
class Warned(Event):
    player: int


@dataclass(frozen=True)
class Nudged(Event):
    player: int
    by: int
    venue: Venue | None = None  # where they are called, if not in private


@dataclass(frozen=True)
class WarningWithdrawn(Event):
    player: int


@dataclass(frozen=True)
class CalledInPublic(Event):
    """A player whom private messages do not reach is told in the group to look at their cards."""

    player: int
    is_first: bool


@dataclass(frozen=True)
class CallWithdrawn(Event):
    player: int
    venue: Venue


@dataclass(frozen=True)
class HiddenDropped(Event):
    player: int
    hidden: str  # the handle of the old message


@dataclass(frozen=True)
class HandLeft(Event):
    """A person has left in the middle of this hand."""

    player: int


@dataclass(frozen=True)
class HandEnded(Event):
    table: Table  # with that hand
    is_void: bool  # otherwise it is settled next


@dataclass(frozen=True)
class DealtAgain(Event):
    table: Table  # with the hand that does not count


@dataclass(frozen=True)
class HandSettled(Event):
    table: Table  # with the finished hand, and the totals after it
    result: tuple[int, ...]
    offered: list[int]  # the people whose own message offers the next hand
    is_last: bool


@dataclass(frozen=True)
class Unattended(Event):
    idle_limit: float


@dataclass(frozen=True)
class TableClosed(Event):
    reason: CloseReason
    figures: dict[int, dict[str, int]]  # by player: the secret ones, which may now be counted


@dataclass(frozen=True)
class RematchCalled(Event):
    """A closed table's players are called to the one that follows it."""

    caller: int
    called: dict[int, Venue]  # by player: where they are told


Events: TypeAlias = list[Event]


def news(table: Table, kind: NewsKind, player: int = 0) -> News:
    return News(kind, player, tuple(table.venues))


def notified(events: Iterable[Event]) -> set[int]:
    return _players(events, Notified)


def asked(events: Iterable[Event]) -> set[int]:
    return _players(events, Asked)


def _players(events: Iterable[Event], kind: type[Asked | Notified]) -> set[int]:
    """A turn that has ended since needs no message."""
    players = set()
    for event in events:
        if isinstance(event, kind):
            players.add(event.player)
        elif isinstance(event, TurnEnded):
            players.discard(event.player)
    return players
