"""Changpai behind the interface that every game has."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from games.changpai import dealing, forecasts, notation
from games.changpai.cards import SEATS, WILD
from games.changpai.count import balances
from games.changpai.counter import count_typed_hand
from games.changpai.easy import easy, timeout_discard
from games.changpai.house_rules import OPTIONS, PRESETS, HouseRules
from games.changpai.lesson import LESSON
from games.changpai.lookalikes import lookalike
from games.changpai.moves import BUY, DISCARDS, KONG, KONGS, PASS, PENG, STAY, WIN
from games.changpai.pad import SCOREKEEPER
from games.changpai.presenter import ChangpaiPresenter
from games.changpai.refusals import refusal
from games.changpai.state import State
from games.changpai.strings import _
from games.changpai.strong import advise, regret, strong
from games.changpai.view import View
from games.game import Deal, Figure, Forecast, Game, Hint, Outcome, Plan
from games.options import Options
from games.presentation import Sheet
from games.records import Record


def _pass_unless_winning(view: View, legal: Sequence[str]) -> str | None:
    return PASS if PASS in legal and WIN not in legal else None


def _take_a_win(view: View, legal: Sequence[str]) -> str | None:
    return WIN if WIN in legal else None


class Changpai(Game[State, View]):
    """No move is ever `forced_move`: a lone legal discard, made at once, would show the hand."""

    id = "changpai"
    title = _("Nantong Changpai")
    aliases = ("Nantong Changpai", "long cards", "长牌", "南通长牌", "笃子胡")
    seats = range(SEATS, SEATS + 2)
    options = OPTIONS
    presets = PRESETS
    presenter = ChangpaiPresenter()
    lesson = LESSON
    scorekeeper = SCOREKEEPER
    turn_seconds = 60
    first_lead_by_lot = True
    secret_verbs = frozenset({WIN, KONG, PENG, PASS, BUY, STAY})
    plans = (
        Plan("pass", _("Pass unless I can win"), _pass_unless_winning, False, says_no=True),
        Plan("win", _("Always take a win"), _take_a_win, False, is_fixed_when_slow=True),
    )
    forecast_question = forecasts.QUESTION
    figures = (
        Figure("best_hu", _("Best hu"), best=True),
        # The losers' counts are not always shown, so only a winner's may be told.
        Figure(
            "winning_hu",
            _("Best winning hu"),
            best=True,
            moment=lambda name, n: _("{name} won with a hand of {n} hu.", name=name, n=n),
        ),
        Figure(
            "self_drawn",
            _("Self-drawn wins"),
            moment=lambda name, n: _.plural(
                "{name} drew the winning card.",
                "{name} drew the winning card {n} times.",
                n,
                name=name,
            ),
        ),
        Figure(
            "piao",
            _("Piao wins"),
            moment=lambda name, n: _.plural(
                "{name} won with a piao.", "{name} won with a piao {n} times.", n, name=name
            ),
        ),
        Figure(
            "qing",
            _("Qing wins"),
            moment=lambda name, n: _.plural(
                "{name} won with a qing.", "{name} won with a qing {n} times.", n, name=name
            ),
        ),
    )

    def __init__(self) -> None:
        self.players = {"easy": easy, "strong": strong}
        self.count_typed_hand = count_typed_hand

    def deck(self, options: Options) -> Sequence[str]:
        return dealing.deck(HouseRules.of(options))

    def deal(self, deck: Sequence[str], players: int, options: Options) -> Deal:
        return dealing.deal(deck, HouseRules.of(options))

    def read_deal(self, typed: Deal, options: Options) -> Deal:
        return dealing.read_deal(typed, HouseRules.of(options))

    def start(self, deal: Deal, options: Options) -> State:
        return State(deal, HouseRules.of(options))

    def waiting_on(self, state: State) -> tuple[int, ...]:
        return state.waiting

    def legal(self, state: State, seat: int) -> Sequence[str]:
        return state.legal(seat)

    def read_move(self, typed: str) -> str:
        return notation.read_move(typed)

    def apply(self, state: State, seat: int, move: str) -> None:
        legal = state.legal(seat)
        if move not in legal:
            raise refusal(state.view(seat if legal else None), legal, move)
        state.play(seat, move)

    def view(self, state: State, seat: int | None) -> View:
        return state.view(seat)

    def result(self, state: State) -> tuple[int, ...] | None:
        return None if state.ending is None else balances(state.ending.payments)

    def timeout_move(self, view: View, legal: Sequence[str]) -> str:
        for move in (WIN, PASS, STAY):
            if move in legal:
                return move
        if view.drawn is None or view.drawn == WILD:
            return timeout_discard(view, legal)
        return DISCARDS[view.drawn]

    def outcome(self, state: State) -> Outcome:
        assert state.ending
        winner, counts, _payments = state.ending
        figures = tuple({"best_hu": count.hu} for count in counts)
        details = {"hu": [count.hu for count in counts]}
        if winner is None:
            return Outcome((), ("washout",), figures, details)
        win = counts[winner].win
        assert win
        figures[winner].update(
            winning_hu=counts[winner].hu,
            self_drawn=int(win.self_drawn),
            piao=int(win.style == "piao"),
            qing=int(win.style == "qing"),
        )
        kinds = (win.style, "self-drawn") if win.self_drawn else (win.style,)
        return Outcome((winner,), kinds, figures, details)

    def hint(self, view: View, legal: Sequence[str], dice: Random) -> Hint:
        return advise(view, legal)

    def regret(
        self, view: View, legal: Sequence[str], made: str, advised: str, dice: Random
    ) -> float:
        return regret(view, legal, made)

    def counter_under(self, options: Options) -> Callable[[str], Sheet]:
        return partial(count_typed_hand, options=options)

    def players_among(self, seated: int) -> int:
        return SEATS

    def lookalike(self, record: Record, seat: int | None, dice: Random) -> Record | None:
        return lookalike(record, seat, dice)

    def moves_in_a_hand(self, players: int) -> int:
        return 23

    def continues_turn(self, seat: int, move: str) -> bool:
        # What follows an answer to a discard is a turn of its own.
        return move in KONGS

    def forecasts(self, view: View) -> Sequence[Forecast]:
        return forecasts.forecasts(view)

    def is_waiting_in_secret(self, state: State) -> bool:
        return bool(state.claims)

    def turn_share(self, view: View, legal: Sequence[str]) -> float:
        return 1 / 12 if PASS in legal else 1

    def secret_chance(self, view: View, seat: int) -> float:
        return forecasts.claim_chance(view, seat)

    def paused_view(self, view: View) -> View | None:
        return view.before_draw()
