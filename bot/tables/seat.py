"""Who sits at a table, where they play, and what the match has brought them."""

from typing import Literal, TypeAlias

import msgspec

from bot.tables.stored import Stored


class InPrivate(Stored, tag="private"):
    pass


class InGroup(Stored, tag="group"):
    hidden: str = ""  # the handle of their hidden message, if they have one


class OnPage(Stored, tag="page"):
    """For as long as they have the table's page in sight."""


Where: TypeAlias = InPrivate | InGroup | OnPage


class Score(Stored):
    total: int = 0
    hands: int = 0  # those in which the game rested the seat count too
    stood_in: int = 0  # how many of them a computer, its hints or the clock mostly played
    carried: int = 0  # from its last hand to its next
    out_after: int = 0  # the hand after which a knockout went on without it
    secret_figures: dict[str, int] = {}  # published at the close
    cut_short: bool = False  # they left, ended the table or removed a rival, and so win no title


class Seat(Stored):
    player: int  # a person's chat id, or -N for computer N
    position: int  # round the table. It is free for a newcomer once the player has gone
    chat: int = 0  # where they sat down
    where: Where = msgspec.field(default_factory=InGroup)  # they last chose to play
    presence: Literal["here", "away", "gone"] = "here"  # a seat that is gone keeps its score
    level: str = "strong"  # of the computer that plays this seat, or would stand in
    ticket: int = 0  # where there are more people than seats, the lowest sits out next
    serial: int = 0  # how many decisions it has been asked for
    misses: int = 0  # turns missed in a row
    hands_away: int = 0  # hands in a row that ended with a stand-in
    active_at: float = -1e9
    nudged_at: float = -1e9
    plans: dict[str, bool] = {}  # those that they have switched from the game's default
    thinking: dict[str, list[float]] = {}  # its latest seconds over a move, by the first word
    secret_waits: list[float] = []  # over its latest secret decisions; 0 for one that all saw made
    score: Score = msgspec.field(default_factory=Score)

    @property
    def is_person(self) -> bool:
        return self.player > 0

    @property
    def attends(self) -> bool:
        return self.is_person and self.presence == "here"

    @property
    def stand_in(self) -> bool:
        return self.presence == "away"

    @property
    def gone(self) -> bool:
        return self.presence == "gone"

    @property
    def is_on_page(self) -> bool:
        return isinstance(self.where, OnPage)

    @property
    def hidden(self) -> str:
        return self.where.hidden if isinstance(self.where, InGroup) else ""
