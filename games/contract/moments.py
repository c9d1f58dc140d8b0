"""One moment of a hand, as a law is given it, and what a law says of it."""

from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from random import Random
from typing import Any, NamedTuple, TypeAlias, TypeVar

from games.contract.hands import last_state, seats_of
from games.presentation import Scene
from games.records import Record

NAMES = ("Mei", "Jon", "Ada", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")

T = TypeVar("T")


class Moment:
    """A record and its state. The same moment always has the same dice, so a fault recurs."""

    def __init__(self, record: Record, seen_moves: Sequence[str] = (), state: Any = None) -> None:
        self.record, self.game, self.seats = record, record.game, seats_of(record)
        self.seen_moves = seen_moves  # made in any hand of this setup
        self.state = last_state(record) if state is None else state
        self.compared: set[int | None] = set()  # whose sight was held against other hidden cards

    @cached_property
    def dice(self) -> Random:
        return Random(f"{self.record.deal} {len(self.record.moves)}")

    @property
    def waiting(self) -> tuple[int, ...]:
        return self.game.waiting_on(self.state)

    @property
    def result(self) -> tuple[int, ...] | None:
        return self.game.result(self.state)

    def view(self, seat: int | None) -> Any:
        return self.game.view(self.state, seat)

    def legal(self, seat: int) -> list[str]:
        """The moves that the seat owes, or else those that it is allowed."""
        return list(self.game.legal(self.state, seat) or self.game.optional_moves(self.state, seat))

    def some(self, things: Sequence[T], most: int) -> Sequence[T]:
        return things if len(things) <= most else self.dice.sample(things, most)

    def again(self) -> "Moment":
        """The same, with a state that may be changed."""
        return Moment(self.record, self.seen_moves)

    def after(self, seat: int, move: str) -> "Moment":
        return Moment(self.record._replace(moves=(*self.record.moves, f"{seat} {move}")))

    def snapshot(self) -> tuple[object, ...]:
        """All that the host can learn of the state."""
        seats = [(self.view(seat), self.legal(seat)) for seat in self.seats]
        return seats, self.view(None), self.waiting, self.result

    @property
    def scene(self) -> Scene:
        start = self.game.starting_total(self.record.options)
        totals = [start + change for change in self.result or [0] * len(self.seats)]
        return Scene([NAMES[seat % len(NAMES)] for seat in self.seats], totals)

    def presented(self, seat: int | None) -> dict[str, Any]:
        """All that the presenter makes for a seat, or for the public, by its method's name."""
        presenter, view, scene = self.game.presenter, self.view(seat), self.scene
        if seat is None:
            return {
                "events": [presenter.event(event, scene) for event in view.events],
                "board": presenter.board(view, scene),
                "board choices": presenter.board_choices(view),
                "board shortcuts": presenter.board_shortcuts(view),
                "settlement": None if self.result is None else presenter.settlement(view, scene),
                "spread": presenter.spread(view, (), scene),
            }
        legal = self.legal(seat)
        return {
            "cards": presenter.cards(view),
            "hand": presenter.hand(view, legal, scene),
            "choices": presenter.choices(view, legal, scene) if legal else (),
            "spread": presenter.spread(view, legal, scene),
        }


class Fault(NamedTuple):
    """What is wrong, and the hand that shows it. A leak takes two, which should look alike."""

    why: str
    records: tuple[Record, ...] = ()

    @property
    def length(self) -> int:
        return len(self.records[0].moves) if self.records else 0


Law: TypeAlias = Callable[[Moment], Iterator[str | Fault]]
"""Yields what is wrong at a moment. It leaves the moment's state as it found it."""
