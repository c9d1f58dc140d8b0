"""Snap: a game to copy and change. The host does not offer it.

Each player in turn gives a card to the next, face down, and then shows one. Whoever else holds its
rank may snap it, which wins a point from whoever showed it.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from games import cards
from games.errors import IllegalMove, OutOfTurn, UnreadableMove
from games.game import Deal, Game
from games.options import Options
from games.presentation import (
    Choice,
    Face,
    Group,
    Page,
    Presenter,
    Row,
    Scene,
    Sheet,
    Side,
    Spread,
    pictured,
)
from games.records import Record
from games.text import Catalogue, Text, fold, join

_ = Catalogue(__file__)
HAND = 3
VERBS = {"give": _("Give"), "show": _("Show"), "snap": _("Snap"), "pass": _("Pass")}


class Event(NamedTuple):
    seat: int
    verb: str
    card: str = ""  # only one that is shown


@dataclass
class State:
    hands: list[list[str]]
    points: list[int]
    turn: int = 0
    events: list[Event] = field(default_factory=list)
    asked: list[int] = field(default_factory=list)  # who may still snap, in order


class View(NamedTuple):
    seat: int | None
    waiting: tuple[int, ...]
    events: tuple[Event, ...]
    cards: tuple[str, ...]
    points: tuple[int, ...]


class Wording(Presenter[View]):
    summary = _("Give a card to the next player, then show one. Snap a shown card with its like.")
    rules = (Page(_("Rules"), [summary]),)

    def event(self, event: Event, scene: Scene) -> Text:
        return join([scene.names[event.seat], _label(f"{event.verb} {event.card}")], ": ")

    def board(self, view: View, scene: Scene) -> Sequence[Text]:
        return [join(pair, ": ") for pair in zip(scene.names, view.points, strict=True)]

    def cards(self, view: View) -> Text:
        return cards.show(view.cards)

    def hand(self, view: View, legal: Sequence[str], scene: Scene) -> Sheet:
        held = pictured(_("You hold {cards}.", cards=self.cards(view)))
        return Sheet([held], (Row((Group(cards.faces(view.cards)),)),))

    def choices(self, view: View, legal: Sequence[str], scene: Scene) -> list[list[Choice]]:
        return [[Choice(_label(move), move) for move in legal]]

    def settlement(self, view: View, scene: Scene) -> Sheet:
        return Sheet(self.board(view, scene))

    def picks(self, view: View, move: str) -> Sequence[Sequence[Face]]:
        _verb, *named = move.split()
        return [cards.faces(named)] if named else []

    def spread(self, view: View, legal: Sequence[str], scene: Scene) -> Spread:
        shown = {e.seat: (Group(cards.faces([e.card])),) for e in view.events if e.card}
        sides = [Side(played=shown.get(seat, ())) for seat in range(len(view.points))]
        verb = VERBS[legal[0].split()[0]] if legal else ""
        return super().spread(view, legal, scene)._replace(sides=sides, pick_label=verb)


def _label(move: str) -> Text:
    verb, *named = move.split()
    return join([VERBS[verb], *(cards.show([card]) for card in named)])


class Snap(Game[State, View]):
    id, title, aliases = "mygame", _("Snap"), ("snap",)
    seats, presenter = range(3, 6), Wording()
    players = dict.fromkeys(["easy", "strong"], lambda view, legal, dice: legal[0])
    secret_verbs = frozenset({"give", "snap", "pass"})

    def deck(self, options: Options) -> Sequence[str]:
        return cards.DECK

    def deal(self, deck: Sequence[str], players: int, options: Options) -> Deal:
        return Deal(tuple(tuple(deck[HAND * seat :][:HAND]) for seat in range(players)))

    def read_deal(self, typed: Deal, options: Options) -> Deal:
        return cards.read_deal(typed, self.seats, HAND)

    def start(self, deal: Deal, options: Options) -> State:
        return State([list(hand) for hand in deal.hands], [0] * len(deal.hands))

    def waiting_on(self, state: State) -> tuple[int, ...]:
        if state.asked:
            return (state.asked[0],)
        return (state.turn,) if state.turn < len(state.hands) else ()

    def legal(self, state: State, seat: int) -> Sequence[str]:
        if seat not in self.waiting_on(state):
            return []
        if state.asked:
            return ["snap", "pass"]
        verb = "show" if state.events[-1:] == [Event(seat, "give")] else "give"
        return [f"{verb} {card}" for card in state.hands[seat]]

    def read_move(self, typed: str) -> str:
        verb, _space, rest = fold(typed).partition(" ")
        named = cards.read_cards(rest)
        if verb not in VERBS or named is None:
            raise UnreadableMove(_("Type `give 5H`, `show 5H`, `snap` or `pass`."))
        return " ".join([verb, *named])

    def apply(self, state: State, seat: int, move: str) -> None:
        if seat not in self.waiting_on(state):
            raise OutOfTurn(_("You have nothing to decide just now."))
        if move not in self.legal(state, seat):
            raise IllegalMove(_("Give one of your cards first, and then show one."))
        verb, _space, card = move.partition(" ")
        if card:
            state.hands[seat].remove(card)
        if verb == "give":
            state.hands[(seat + 1) % len(state.hands)].append(card)
        elif verb == "show":
            state.turn += 1
            state.asked = [
                other
                for other, hand in enumerate(state.hands)
                if other != seat and any(held[:-1] == card[:-1] for held in hand)
            ]
        elif verb == "snap":
            state.points[seat] += 1
            state.points[state.turn - 1] -= 1
            state.asked = []
        else:
            state.asked.remove(seat)
            return  # the table never sees a pass
        state.events.append(Event(seat, verb, card if verb == "show" else ""))

    def view(self, state: State, seat: int | None) -> View:
        own = () if seat is None else tuple(state.hands[seat])
        waiting = (state.turn % len(state.hands),) if state.asked else self.waiting_on(state)
        return View(seat, waiting, tuple(state.events), own, tuple(state.points))

    def result(self, state: State) -> tuple[int, ...] | None:
        return None if self.waiting_on(state) else tuple(state.points)

    def timeout_move(self, view: View, legal: Sequence[str]) -> str:
        return legal[0]

    def continues_turn(self, seat: int, move: str) -> bool:
        return move.startswith("give")  # and the `show` that follows shares its clock

    def is_waiting_in_secret(self, state: State) -> bool:
        return bool(state.asked)  # to be asked shows that you hold the rank

    def paused_view(self, view: View) -> View | None:
        return view if view.events and view.events[-1].verb == "show" else None

    def turn_share(self, view: View, legal: Sequence[str]) -> float:
        return 1 / 4 if "snap" in legal else 1

    def lookalike(self, record: Record, seat: int | None, dice: Random) -> Record | None:
        """A card that this seat has never seen changes its suit."""
        hands = record.deal.hands
        moved = {line.split()[-1] for line in record.moves}
        unseen = [card for s, hand in enumerate(hands) if s != seat for card in hand]
        old, suit = dice.choice(unseen), dice.choice("SHCD")
        new = old[:-1] + suit
        if old in moved or any(new in hand for hand in hands):
            return None
        changed = tuple(tuple(new if card == old else card for card in hand) for hand in hands)
        return record._replace(deal=Deal(changed))


GAME = Snap()
