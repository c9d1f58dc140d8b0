"""High Card: a whole game for Paizhuo. A state is the dealt cards and the moves so far."""

from collections.abc import Sequence
from typing import NamedTuple

from games import cards
from games.errors import OutOfTurn, UnreadableMove
from games.game import Deal, Game
from games.options import Options
from games.presentation import Choice, Page, Presenter, Scene, Sheet
from games.text import Catalogue, Text, fold, join

_ = Catalogue(__file__)
MOVES = {"hold": _("Hold"), "double": _("Double")}
State = tuple[Deal, list[str]]


class View(NamedTuple):
    seat: int | None
    waiting: tuple[int, ...]
    events: tuple[tuple[int, str], ...]
    cards: tuple[str, ...]  # by seat; the other's is empty until the hand is over


class Wording(Presenter[View]):
    summary = _("The higher card wins a point, ace low. Each player may double the stake.")
    rules = (Page(_("Rules"), [summary]),)

    def event(self, event: tuple[int, str], scene: Scene) -> Text:
        return join([scene.names[event[0]], MOVES[event[1]]], ": ")

    def board(self, view: View, scene: Scene) -> Sequence[Text]:
        return [self.summary]

    def cards(self, view: View) -> Text:
        return "" if view.seat is None else cards.show([view.cards[view.seat]])

    def hand(self, view: View, legal: Sequence[str], scene: Scene) -> Sheet:
        return Sheet([self.cards(view)])

    def choices(self, view: View, legal: Sequence[str], scene: Scene) -> list[list[Choice]]:
        return [[Choice(MOVES[move], move)] for move in legal]

    def settlement(self, view: View, scene: Scene) -> Sheet:
        shown = zip(scene.names, view.cards, strict=True)
        return Sheet([join([name, cards.show([card])], ": ") for name, card in shown])


class HighCard(Game[State, View]):
    id, title, aliases = "highcard", _("High Card"), ("比大小",)
    seats, presenter = range(2, 3), Wording()
    players = dict.fromkeys(["easy", "strong"], lambda view, legal, dice: dice.choice(legal))

    def deck(self, options: Options) -> Sequence[str]:
        return cards.DECK

    def deal(self, deck: Sequence[str], players: int, options: Options) -> Deal:
        return Deal(tuple((card,) for card in deck[:players]))

    def read_deal(self, typed: Deal, options: Options) -> Deal:
        return cards.read_deal(typed, self.seats, hand_size=1)

    def start(self, deal: Deal, options: Options) -> State:
        return deal, []

    def waiting_on(self, state: State) -> tuple[int, ...]:
        return (len(state[1]),) if len(state[1]) < 2 else ()

    def legal(self, state: State, seat: int) -> Sequence[str]:
        return list(MOVES) if seat in self.waiting_on(state) else []

    def read_move(self, typed: str) -> str:
        if fold(typed) not in MOVES:
            raise UnreadableMove(_("Type `hold` or `double`."))
        return fold(typed)

    def apply(self, state: State, seat: int, move: str) -> None:
        if seat not in self.waiting_on(state):
            raise OutOfTurn(_("It is not your turn."))
        state[1].append(move)

    def view(self, state: State, seat: int | None) -> View:
        hands, waiting = enumerate(state[0].hands), self.waiting_on(state)
        seen = [card if owner == seat or not waiting else "" for owner, (card,) in hands]
        return View(seat, waiting, tuple(enumerate(state[1])), tuple(seen))

    def result(self, state: State) -> tuple[int, ...] | None:
        first, second = (cards.RANKS.index(card[:-1]) for (card,) in state[0].hands)
        gain = ((first > second) - (first < second)) << state[1].count("double")
        return None if self.waiting_on(state) else (gain, -gain)

    def timeout_move(self, view: View, legal: Sequence[str]) -> str:
        return "hold"


GAME = HighCard()
