"""A table is in one of these. Each `until` is on the host's clock."""

from typing import Literal, TypeAlias

from bot.tables.hand import Hand
from bot.tables.stored import Stored

PauseReason: TypeAlias = Literal["asked", "unattended"]


class Lobby(Stored, tag="lobby"):
    until: float = 0


class Starting(Stored, tag="starting"):
    """The lobby of people who stay on from another table. It deals by itself."""

    until: float


class Playing(Stored, tag="playing"):
    hand: Hand


class Held(Stored, tag="held"):
    """A false pause. Nobody is asked, while the table looks as if somebody decided in secret."""

    hand: Hand
    until: float
    outage: str = ""  # the platform whose return it waits for, as a real decision would


class Interlude(Stored, tag="interlude"):
    until: float
    offered: list[int] = []  # the people whose last hand has the button for the next


class Paused(Stored, tag="paused"):
    interrupted: Playing | Held | Interlude
    reason: PauseReason
    until: float
    by: int = 0  # the player who paused it on their own, if one did


class Closed(Stored, tag="closed"):
    at: float = -1e9
    rematch: int = 0  # the table that follows it
    rematch_called_at: float = -1e9


Phase: TypeAlias = Lobby | Starting | Playing | Held | Interlude | Paused | Closed
