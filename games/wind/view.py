"""What a seat, or the public, sees of a hand."""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from games.wind.plays import ALL_CARDS, Move, bits_of, play_of
from games.wind.rules import Drawing, Rules, moves_of

EventKind: TypeAlias = Literal[
    "lead",
    "answer",
    "catch",
    "bomb",
    "pass",
    "quit",
    "take",
    "inherit",
    "draw",
    "refill",
    "last word",
]


class Event(NamedTuple):
    """`take` ends a trick that all others passed; `inherit` ends one whose taker has quit."""

    kind: EventKind
    seat: int
    cards: tuple[str, ...] = ()


class WindView(NamedTuple):
    seat: int | None
    waiting: tuple[int, ...]
    events: tuple[Event, ...]
    rules: Rules
    cards: tuple[str, ...]  # the seat's own, from low to high
    just_drawn: tuple[str, ...]  # among them, since its last move
    counts: tuple[int, ...]
    stock: int | None  # its size, if cards are drawn
    table: tuple[str, ...]  # the play to beat; at the end, the last play
    owner: int  # who made it
    passed: tuple[int, ...]  # on it
    gone: tuple[int, ...]  # the seats that quit
    winner: int | None
    result: tuple[int, ...] | None

    @property
    def to_beat(self) -> Move | None:
        return play_of(bits_of(self.table))

    @property
    def moves(self) -> Sequence[Move]:
        """Those that the seat would have on turn."""
        return moves_of(bits_of(self.cards), self.to_beat, self.rules.catch)

    @property
    def drawing(self) -> Drawing:
        """What is drawn after this trick."""
        return self.rules.drawing if self.stock else ""

    @property
    def in_last_word(self) -> bool:
        return self.winner is None and not self.counts[self.owner] and self.owner not in self.gone

    @property
    def unplayed(self) -> int:
        """Every card that the table has not seen, the seat's own included."""
        return ALL_CARDS - sum(bits_of(event.cards) for event in self.events)

    @property
    def unseen(self) -> int:
        return self.unplayed - bits_of(self.cards)

    @property
    def rivals(self) -> list[int]:
        return [s for s in range(len(self.counts)) if s != self.seat and s not in self.gone]

    @property
    def ending(self) -> Literal["going out", "last word", "last seat left"]:
        """How a finished hand was won."""
        if len(self.gone) == len(self.counts) - 1:
            return "last seat left"
        beaten = any(seat != self.winner and not self.counts[seat] for seat in self._stayers)
        return "last word" if beaten else "going out"

    @property
    def _stayers(self) -> list[int]:
        return [seat for seat in range(len(self.counts)) if seat not in self.gone]
