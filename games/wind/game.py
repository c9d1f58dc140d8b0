"""Catch the Wind behind the interface that every game shares."""

from collections.abc import Sequence
from random import Random

from games import cards
from games.errors import ImpossibleDeal, OutOfTurn
from games.game import Deal, Figure, Game, Hint, Outcome, Plan
from games.options import Options
from games.records import Record
from games.wind import hints, notation, players
from games.wind.lesson import LESSON
from games.wind.lookalikes import lookalike
from games.wind.plays import BITS, bits_of, can_be_beaten, names_of
from games.wind.presenter import WindPresenter
from games.wind.refusals import find_move
from games.wind.rules import OPTIONS, PRESETS, SEATS, Position, Rules, hand_size
from games.wind.state import State
from games.wind.strings import _
from games.wind.view import WindView


def _pass_if_beaten(_view: WindView, legal: Sequence[str]) -> str | None:
    return "pass" if list(legal) == ["pass"] else None


class Wind(Game[State, WindView]):
    id = "wind"
    title = _("Catch the Wind")
    aliases = ("catch the wind", "catch wind", "jiefeng", "接风", "接風")
    seats = SEATS
    options = OPTIONS
    presets = PRESETS
    presenter = WindPresenter()
    players = players.PLAYERS

    turn_seconds = 30
    leaving_move = "quit"
    plans = (Plan("pass", _("Pass when I have no answer"), _pass_if_beaten, default=True),)
    figures = (
        Figure(
            "catches",
            _("Catches"),
            moment=lambda name, n: _.plural(
                "{name} caught the wind.", "{name} caught the wind {n} times.", n, name=name
            ),
        ),
        Figure(
            "bombs",
            _("Bombs"),
            moment=lambda name, n: _.plural(
                "{name} played a bomb.", "{name} played {n} bombs.", n, name=name
            ),
        ),
    )
    lesson = LESSON

    def deck(self, options: Options) -> Sequence[str]:
        return cards.DECK

    def deal(self, deck: Sequence[str], players: int, options: Options) -> Deal:
        size = hand_size(options, players)
        dealt = players * size
        hands = [tuple(deck[top : top + size]) for top in range(0, dealt, size)]
        return Deal(tuple(hands), stock=() if options["draw"] == "off" else tuple(deck[dealt:]))

    def read_deal(self, typed: Deal, options: Options) -> Deal:
        deal = cards.read_deal(typed, self.seats, hand_size(options, len(typed.hands)))
        if options["draw"] == "off":
            return Deal(deal.hands)
        if not deal.stock:
            raise ImpossibleDeal(
                _(
                    "With `draw={draw}` a record needs its `stock`, in drawing order.",
                    draw=str(options["draw"]),
                )
            )
        return deal

    def start(self, deal: Deal, options: Options) -> State:
        hands = [bits_of(hand) for hand in deal.hands]
        rules = Rules.of(options, len(hands))
        return State(Position(rules, hands, [BITS[card] for card in deal.stock]))

    def waiting_on(self, state: State) -> tuple[int, ...]:
        return (state.position.turn,) if state.moves else ()

    def legal(self, state: State, seat: int) -> Sequence[str]:
        return [move.text for move in state.moves] if seat == state.position.turn else ()

    def read_move(self, typed: str) -> str:
        return notation.read_move(typed)

    def spell_out(self, state: State, seat: int, move: str) -> str:
        _check_turn(state.position, seat, move)
        return move if move == "quit" else find_move(state.position, move).text

    def apply(self, state: State, seat: int, move: str) -> None:
        if seat == state.position.turn:
            for legal in state.moves:
                if legal.text == move:
                    return state.make(legal)
        _check_turn(state.position, seat, move)
        return state.quit(seat) if move == "quit" else state.make(find_move(state.position, move))

    def view(self, state: State, seat: int | None) -> WindView:
        position, events = state.position, state.events
        seats = range(len(position.hands))
        return WindView(
            seat=seat,
            waiting=self.waiting_on(state),
            events=tuple(events),
            rules=position.rules,
            cards=() if seat is None else names_of(position.hands[seat]),
            just_drawn=() if seat is None else names_of(state.fresh[seat]),
            counts=tuple(hand.bit_count() for hand in position.hands),
            stock=len(position.stock) - position.drawn if position.stock else None,
            table=position.table.names if position.table else (),
            owner=position.owner,
            passed=tuple(other for other in seats if position.passed >> other & 1),
            gone=tuple(other for other in seats if not position.is_playing(other)),
            winner=position.winner,
            result=position.result(),
        )

    def result(self, state: State) -> tuple[int, ...] | None:
        return state.position.result()

    def timeout_move(self, view: WindView, legal: Sequence[str]) -> str:
        return "pass" if view.table else f"play {view.cards[0]}"

    def outcome(self, state: State) -> Outcome:
        position, events = state.position, state.events
        assert position.winner is not None
        figures = tuple({"catches": 0, "bombs": 0} for _hand in position.hands)
        for kind, seat, _cards in events:
            if kind == "catch":
                figures[seat]["catches"] += 1
            elif kind == "bomb":
                figures[seat]["bombs"] += 1
        return Outcome((position.winner,), (_kind_of_win(position),), figures)

    def hint(self, view: WindView, legal: Sequence[str], dice: Random) -> Hint:
        return hints.hint(view, dice)

    def regret(
        self, view: WindView, legal: Sequence[str], made: str, advised: str, dice: Random
    ) -> float:
        return players.regret(view, made, advised, dice)

    def lookalike(self, record: Record, seat: int | None, dice: Random) -> Record | None:
        return lookalike(record, seat, dice)

    def moves_in_a_hand(self, players: int) -> int:
        return 3 * players + 3

    def moves_under(self, options: Options, players: int) -> int:
        if options["draw"] == "refill":
            return 42  # most of the deck is played, however many share it
        return self.moves_in_a_hand(players) * hand_size(options, players) // 5

    def starting_total(self, options: Options) -> int:
        return Rules.of(options).base

    def forced_move(self, view: WindView, legal: Sequence[str]) -> str | None:
        if len(legal) > 1 or view.seat is None:
            return None
        # Passing is free, so a prompt pass would betray a hand unless all can see it is forced.
        table = view.to_beat
        if table and can_be_beaten(table, view.unplayed, len(view.cards)):
            return None
        return legal[0]


def _check_turn(position: Position, seat: int, move: str) -> None:
    if position.winner is not None:
        raise OutOfTurn(_("The hand is over."))
    if not position.playing >> seat & 1:
        raise OutOfTurn(_("You have quit this hand."))
    if seat != position.turn and move != "quit":
        raise OutOfTurn(_("It is not your turn. Wait until the play comes round to you."))


def _kind_of_win(position: Position) -> str:
    if position.playing.bit_count() == 1 or position.table is None:
        return "last seat left"
    if position.rules.last_word and any(
        not hand and seat != position.winner and position.is_playing(seat)
        for seat, hand in enumerate(position.hands)
    ):
        return "last word"
    return "out with a " + ("catch" if position.table.text == "catch" else position.table.shape)
