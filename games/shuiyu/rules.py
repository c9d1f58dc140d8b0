"""The course of a hand: split, call, reply, reveal."""

from collections.abc import Sequence

from games.shuiyu.duels import BANKER, Duel, Ending, settle
from games.shuiyu.halves import Split, compare, special, splits_of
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
_CALL_EVENTS = {
    f"{verb} {seat}": Event(verb, seat)
    for verbs in CALLS.values()
    for verb in verbs
    for seat in range(SEATS[-1])
}


class Hand:
    """The whole state of a hand. It trusts the moves that it is given to be legal."""

    def __init__(self, cards: Sequence[tuple[str, ...]], house: House) -> None:
        seats = len(cards)
        self.house = house
        self.cards = cards
        self.splits = list(map(splits_of, cards))
        self.specials = tuple([special(splits[0]) for splits in self.splits])
        self.chosen: dict[int, Split] = {}
        self.stances = [""] * seats
        self.calls = [""] * seats
        self.replies = [""] * seats
        self.shown: list[Split | None] = [None] * seats
        self.events: list[Event] = []
        self.endings: tuple[Ending, ...] = ()
        self.duels: tuple[Duel, ...] = ()
        self.result: tuple[int, ...] | None = None
        self.phase: Phase = "split"
        self.legal: dict[int, tuple[str, ...]] = {}  # the moves of each seat that owes one
        for seat, (best, second, third) in enumerate(self.splits):
            if kind := self.specials[seat]:
                self.chosen[seat] = best
                self._show(kind, seat)
            else:
                self.legal[seat] = best.head.move, second.head.move, third.head.move
        if self.specials[BANKER] or len(self.legal) == 1:
            self._settle()

    def make(self, seat: int, move: str) -> None:
        if self.phase == "split":
            self._split_or_choose(seat, move)
        elif self.phase == "call":
            self._call(move)
        else:
            self._reply(seat, move)

    def view(self, seat: int | None) -> View:
        public = (
            tuple(self.legal),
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

    def _split_or_choose(self, seat: int, move: str) -> None:
        if seat in self.chosen:
            self.stances[seat] = move
        else:
            self.chosen[seat] = self.splits[seat][self.legal[seat].index(move)]
            if seat != BANKER:
                self.legal[seat] = STANCES
                return
        del self.legal[seat]
        if not self.legal:
            self._publish_stances()

    def _publish_stances(self) -> None:
        for seat, stance in enumerate(self.stances):
            if stance == "open":
                self._show(stance, seat)
            elif stance:
                self.events.append(Event(stance, seat))
        self.phase = "call"
        self._ask_for_call()

    def _ask_for_call(self) -> None:
        due: dict[str, tuple[str, ...]] = {"open": (), "cover": ()}
        for seat, stance in enumerate(self.stances):
            if stance and not self.calls[seat]:
                due[stance] += _CALLS_TO[stance][seat]
        if calls := due["open"] or due["cover"]:
            self.legal[BANKER] = calls
            return
        self.phase = "reply"
        self.legal = {seat: REPLIES for seat, stance in enumerate(self.stances) if stance == "open"}
        if not self.legal:
            self._reveal()

    def _call(self, move: str) -> None:
        event = _CALL_EVENTS[move]
        self.calls[event.seat] = event.kind
        self.events.append(event)
        self._ask_for_call()

    def _reply(self, seat: int, move: str) -> None:
        self.replies[seat] = move
        self.events.append(Event(move, seat))
        del self.legal[seat]
        if not self.legal:
            self._reveal()

    def _show(self, why: str, seat: int) -> None:
        split = self.shown[seat] = self.chosen[seat]
        self.events.append(Event(why, seat, split))

    def _reveal(self) -> None:
        if "doubt" in self.replies or "look" in self.calls:
            self._show("reveal", BANKER)
        for seat, call in enumerate(self.calls):
            if call == "look":
                self._show("reveal", seat)
        self._settle()

    def _settle(self) -> None:
        self.endings = tuple(map(self._ending, range(1, len(self.cards))))
        self.duels, self.result = settle(self.endings, self.house.cap)
        self.phase, self.legal = "over", {}

    def _ending(self, seat: int) -> Ending:
        banker, player, verdict = self.specials[BANKER], self.specials[seat], None
        if banker == player:
            verdict = compare(self.chosen[BANKER], self.chosen[seat], self.house.banker_wins_ties)
        return banker, player, self.calls[seat], self.replies[seat], verdict
