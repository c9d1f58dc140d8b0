"""The course of a hand: split, call, reply, reveal."""

from collections.abc import Sequence

from games.shuiyu.duels import BANKER, STAKES, Duel, forfeits, special_stake
from games.shuiyu.halves import Split, Verdict, compare, special, splits_of
from games.shuiyu.house import House
from games.shuiyu.view import Event, Phase, View

SEATS = range(2, 9)
HAND_SIZE = 4
STANCES = ("open", "cover")
CALLS = {"open": ("kill", "go"), "cover": ("look", "concede")}
REPLIES = ("believe", "doubt")

_CALLS_TO = {
    stance: [tuple(f"{verb} {seat}" for verb in verbs) for seat in range(SEATS[-1])]
    for stance, verbs in CALLS.items()
}


class Hand:
    """The whole state of a hand. It trusts the moves that it is given to be legal."""

    def __init__(self, cards: Sequence[tuple[str, ...]], house: House) -> None:
        seats = len(cards)
        self.house = house
        self.cards = cards
        self.splits = [tuple(splits_of(held)) for held in cards]
        self.specials = tuple([special(splits[0]) for splits in self.splits])
        self.chosen: dict[int, Split] = {}
        self.stances = [""] * seats
        self.calls = [""] * seats
        self.replies = [""] * seats
        self.shown: list[Split | None] = [None] * seats
        self.events: list[Event] = []
        self.duels: tuple[Duel, ...] = ()
        self.result: tuple[int, ...] | None = None
        self.phase: Phase = "split"
        self.waiting = tuple([seat for seat in range(seats) if not self.specials[seat]])
        self._callable: list[int] = []
        if len(self.waiting) < seats:
            self._show_specials()

    def legal(self, seat: int) -> Sequence[str]:
        if seat not in self.waiting:
            return ()
        if self.phase == "reply":
            return REPLIES
        if self.phase == "call":
            calls = _CALLS_TO[self.stances[self._callable[0]]]
            return [move for player in self._callable for move in calls[player]]
        if seat in self.chosen:
            return STANCES
        return [split.head.move for split in self.splits[seat]]

    def split_named(self, seat: int, move: str) -> Split | None:
        """The split that has the move's two cards as either half."""
        for split in self.splits[seat]:
            if move == split.head.move or move == split.tail.move:
                return split
        return None

    def choose_split(self, seat: int, split: Split) -> None:
        self.chosen[seat] = split
        if seat == BANKER:
            self._end_turn(seat)

    def say(self, seat: int, move: str) -> None:
        """Make a legal move other than a split."""
        if self.phase == "split":
            self.stances[seat] = move
            self._end_turn(seat)
        elif self.phase == "call":
            verb, called = move.split()
            self._call(verb, int(called))
        else:
            self.replies[seat] = move
            self.events.append(Event(move, seat))
            self._end_turn(seat)

    def verdict(self, seat: int) -> Verdict:
        return compare(self.chosen[BANKER], self.chosen[seat], self.house.banker_wins_ties)

    def view(self, seat: int | None) -> View:
        public = (
            self.waiting,
            tuple(self.events),
            self.house,
            self.phase,
            self.specials,
            tuple(self.shown),
            ("",) * len(self.cards) if self.phase == "split" else tuple(self.stances),
            tuple(self.calls),
            tuple(self.replies),
            self.duels,
            self.result,
        )
        if seat is None:
            return View(None, *public)
        own = self.cards[seat], self.splits[seat], self.chosen.get(seat), self.stances[seat]
        return View(seat, *public, *own)

    def _show_specials(self) -> None:
        for seat, kind in enumerate(self.specials):
            if kind:
                self.chosen[seat] = self.splits[seat][0]
                self._show(kind, seat)
        if self.specials[BANKER] or self.waiting == (BANKER,):
            self._settle()

    def _show(self, why: str, seat: int) -> None:
        self.shown[seat] = self.chosen[seat]
        self.events.append(Event(why, seat, self.chosen[seat]))

    def _end_turn(self, seat: int) -> None:
        self.waiting = tuple([other for other in self.waiting if other != seat])
        if self.waiting:
            return
        if self.phase == "split":
            self._publish_stances()
        else:
            self._reveal()

    def _publish_stances(self) -> None:
        for seat, stance in enumerate(self.stances):
            if stance == "open":
                self._show(stance, seat)
            elif stance:
                self.events.append(Event(stance, seat))
        self.phase, self.waiting = "call", (BANKER,)
        self._callable = self._seats_that("open") or self._seats_that("cover")

    def _call(self, verb: str, seat: int) -> None:
        self.calls[seat] = verb
        self.events.append(Event(verb, seat))
        self._callable.remove(seat)
        if not self._callable and self.stances[seat] == "open":
            self._callable = self._seats_that("cover")
        if not self._callable:
            self.phase, self.waiting = "reply", tuple(self._seats_that("open"))
            if not self.waiting:
                self._reveal()

    def _seats_that(self, stance: str) -> list[int]:
        return [seat for seat, chosen in enumerate(self.stances) if chosen == stance]

    def _reveal(self) -> None:
        if "doubt" in self.replies or "look" in self.calls:
            self._show("reveal", BANKER)
        for seat, call in enumerate(self.calls):
            if call == "look":
                self._show("reveal", seat)
        self._settle()

    def _settle(self) -> None:
        seats = len(self.cards)
        self.duels = tuple([Duel(seat, self._stake(seat)) for seat in range(1, seats)])
        self.result = forfeits(self.duels, seats, self.house.cap)
        self.phase, self.waiting = "over", ()

    def _stake(self, seat: int) -> int:
        if self.calls[seat]:
            return STAKES[self.calls[seat], self.replies[seat]][self.verdict(seat)]
        banker, player = self.specials[BANKER], self.specials[seat]
        return special_stake(banker, player, self.verdict(seat) if banker == player else "draw")
