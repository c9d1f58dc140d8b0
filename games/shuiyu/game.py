"""Shui Yu behind the interface that every game gives."""

from collections.abc import Sequence
from random import Random
from types import MappingProxyType

from games import cards
from games.game import Deal, Game, Hint, Outcome
from games.options import Options
from games.records import Record
from games.shuiyu.duels import BANKER
from games.shuiyu.easy import easy
from games.shuiyu.hints import hint
from games.shuiyu.house import OPTIONS, PRESETS, House
from games.shuiyu.lesson import LESSON
from games.shuiyu.lookalikes import lookalike
from games.shuiyu.notation import read_move, spell_out
from games.shuiyu.outcome import FIGURES, outcome
from games.shuiyu.plans import PLANS
from games.shuiyu.presenter import ShuiYuPresenter
from games.shuiyu.refusals import refusal
from games.shuiyu.rules import CALLS, HAND_SIZE, SEATS, STANCES, Hand
from games.shuiyu.strategy import distinct, row_name
from games.shuiyu.strings import _
from games.shuiyu.strong import strong
from games.shuiyu.view import View

_TIMEOUT_VERBS = ("open", "go", "concede", "believe")


class ShuiYu(Game[Hand, View]):
    id = "shuiyu"
    title = _("Shui Yu")
    aliases = ("水鱼", "water fish", "fish")
    seats = SEATS
    options = OPTIONS
    presets = PRESETS
    presenter = ShuiYuPresenter()
    players = MappingProxyType({"easy": easy, "strong": strong})
    tally = "forfeits"
    secret_verbs = frozenset({"split", *STANCES})
    seat_verbs = frozenset({*CALLS["open"], *CALLS["cover"]})
    plans = PLANS
    figures = FIGURES
    lesson = LESSON

    def deck(self, options: Options) -> Sequence[str]:
        return cards.DECK

    def deal(self, deck: Sequence[str], players: int, options: Options) -> Deal:
        tops = range(0, players * HAND_SIZE, HAND_SIZE)
        return Deal(tuple([tuple(deck[top : top + HAND_SIZE]) for top in tops]))

    def read_deal(self, typed: Deal, options: Options) -> Deal:
        return cards.read_deal(typed, SEATS, HAND_SIZE)

    def start(self, deal: Deal, options: Options) -> Hand:
        return Hand(deal.hands, House.of(options))

    def waiting_on(self, state: Hand) -> tuple[int, ...]:
        return tuple(state.legal)

    def legal(self, state: Hand, seat: int) -> Sequence[str]:
        return state.legal.get(seat, ())

    def read_move(self, typed: str) -> str:
        return read_move(typed)

    def spell_out(self, state: Hand, seat: int, move: str) -> str:
        return spell_out(state.view(seat), self.legal(state, seat), move)

    def apply(self, state: Hand, seat: int, move: str) -> None:
        legal = state.legal.get(seat, ())
        if move not in legal:
            # A split may be named by its tail.
            heads = {tail.move: head.move for head, tail in state.ways[seat].values()}
            if heads.get(move) not in legal:
                raise refusal(state.view(seat), move)
            move = heads[move]
        state.make(seat, move)

    def view(self, state: Hand, seat: int | None) -> View:
        return state.view(seat)

    def result(self, state: Hand) -> tuple[int, ...] | None:
        return state.result

    def timeout_move(self, view: View, legal: Sequence[str]) -> str:
        if view.split is None:
            return view.splits[0].head.move
        return next(move for move in legal if move.split()[0] in _TIMEOUT_VERBS)

    def outcome(self, state: Hand) -> Outcome:
        return outcome(state.endings, state.house.stakes)

    def hint(self, view: View, legal: Sequence[str], dice: Random) -> Hint:
        return hint(view, legal, dice)

    def regret(
        self, view: View, legal: Sequence[str], made: str, advised: str, dice: Random
    ) -> float:
        for split in view.splits:
            if split.head.move == made:  # `strong` knows one of the splits that differ only in suit
                made = distinct(view.splits)[row_name(split)].head.move
        return super().regret(view, legal, made, advised, dice)

    def lookalike(self, record: Record, seat: int | None, dice: Random) -> Record | None:
        return lookalike(record, seat, dice)

    def moves_in_a_hand(self, players: int) -> int:
        return 4 * players - 3

    def next_leader(self, result: Sequence[int], options: Options) -> int:
        if options.get("bank") == "keep":
            return BANKER
        if options.get("bank") == "loser":
            return max([*range(1, len(result)), BANKER], key=result.__getitem__)
        return 1
