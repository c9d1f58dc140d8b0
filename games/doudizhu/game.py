"""Dou Dizhu behind the interface that every game shares."""

from collections.abc import Sequence
from random import Random

from games.doudizhu import deck, hints, notation
from games.doudizhu.counting import can_be_beaten
from games.doudizhu.deck import HAND_SIZE, SEATS
from games.doudizhu.lesson import LESSON
from games.doudizhu.lookalikes import lookalike
from games.doudizhu.outcome import FIGURES, outcome
from games.doudizhu.players import PLAYERS
from games.doudizhu.plays import spell
from games.doudizhu.presenter import DouDizhuPresenter
from games.doudizhu.refusals import why_not
from games.doudizhu.rules import OPTIONS, PRESETS, rules_of
from games.doudizhu.state import State
from games.doudizhu.strings import _
from games.doudizhu.view import DouDizhuView
from games.errors import IllegalMove, OutOfTurn
from games.game import Deal, Game, Hint, Outcome, Plan
from games.options import Options
from games.records import Record


def _pass_if_beaten(_view: DouDizhuView, legal: Sequence[str]) -> str | None:
    return "pass" if list(legal) == ["pass"] else None


def _held(state: State, seat: int) -> tuple[str, ...]:
    stock = state.deal.stock if seat == state.landlord else ()
    return deck.still_held(state.deal.hands[seat] + stock, state.hands[seat])


class DouDizhu(Game[State, DouDizhuView]):
    id = "doudizhu"
    title = _("Dou Dizhu")
    aliases = ("ddz", "landlord", "fight the landlord", "斗地主")
    seats = range(SEATS, SEATS + 1)
    options = OPTIONS
    presets = PRESETS
    presenter = DouDizhuPresenter()
    players = PLAYERS

    turn_seconds = 45
    plans = (Plan("pass", _("Pass when I have no answer"), _pass_if_beaten, default=True),)
    figures = FIGURES
    lesson = LESSON

    def deck(self, options: Options) -> Sequence[str]:
        return deck.DECK

    def deal(self, deck: Sequence[str], players: int, options: Options) -> Deal:
        dealt = SEATS * HAND_SIZE
        hands = [tuple(deck[top : top + HAND_SIZE]) for top in range(0, dealt, HAND_SIZE)]
        return Deal(tuple(hands), stock=tuple(deck[dealt:]))

    def read_deal(self, typed: Deal, options: Options) -> Deal:
        return deck.read_deal(typed)

    def start(self, deal: Deal, options: Options) -> State:
        return State(deal, rules_of(options))

    def waiting_on(self, state: State) -> tuple[int, ...]:
        return state.waiting

    def legal(self, state: State, seat: int) -> Sequence[str]:
        return state.legal if seat in state.waiting else ()

    def read_move(self, typed: str) -> str:
        return notation.read_move(typed)

    def spell_out(self, state: State, seat: int, move: str) -> str:
        if seat not in state.waiting:
            raise OutOfTurn(_("It is not your turn.") if state.waiting else _("The hand is over."))
        if move in notation.BID_OR_CARD:
            move = f"bid {move}" if state.landlord is None else f"play {move}"
        if move == notation.NO_DOUBLE and state.phase == "double":
            move = "pass"
        if move not in state.legal:
            raise IllegalMove(why_not(state, move))
        return move

    def apply(self, state: State, seat: int, move: str) -> None:
        is_plain = seat in state.waiting and move in state.legal
        state.make(move if is_plain else self.spell_out(state, seat, move))

    def view(self, state: State, seat: int | None) -> DouDizhuView:
        is_shown = not state.waiting and state.landlord is not None
        return DouDizhuView(
            seat=seat,
            waiting=state.waiting,
            events=tuple(state.events),
            cards=() if seat is None else _held(state, seat),
            counts=tuple(state.counts),
            rules=state.rules,
            phase=state.phase,
            auction=state.auction,
            landlord=state.landlord,
            stock=() if state.landlord is None else state.deal.stock,
            to_beat=state.to_beat,
            owner=state.owner,
            doubled=state.doubled,
            bombs=state.bombs,
            is_spring=state.is_spring,
            stake=state.stake,
            stakes=state.stakes,
            left=tuple(_held(state, other) for other in range(SEATS)) if is_shown else (),
            result=state.result,
        )

    def result(self, state: State) -> tuple[int, ...] | None:
        return state.result

    def timeout_move(self, view: DouDizhuView, legal: Sequence[str]) -> str:
        if "pass" in legal:
            return "pass"
        ranks = spell(view.hand)
        count = ranks.count(ranks[0])
        return f"play {ranks[: 1 if count == 4 else count]}"

    def outcome(self, state: State) -> Outcome:
        return outcome(state)

    def hint(self, view: DouDizhuView, legal: Sequence[str], dice: Random) -> Hint:
        move = self.players["strong"](view, legal, dice)
        return Hint(move, hints.reason(view, move))

    def regret(
        self, view: DouDizhuView, legal: Sequence[str], made: str, advised: str, dice: Random
    ) -> float:
        return hints.regret(view, made, advised)

    def lookalike(self, record: Record, seat: int | None, dice: Random) -> Record | None:
        return lookalike(record, seat, dice)

    def moves_in_a_hand(self, players: int) -> int:
        return 31

    def moves_under(self, options: Options, players: int) -> int:
        return self.moves_in_a_hand(players) + SEATS * rules_of(options).doubling

    def forced_move(self, view: DouDizhuView, legal: Sequence[str]) -> str | None:
        if len(view.cards) == 1 and view.to_beat is None:
            return legal[0]
        # Passing is free, so a prompt pass would betray a hand unless all can see it is forced.
        if view.to_beat and not can_be_beaten(view.to_beat, view.memory.unplayed, len(view.cards)):
            return "pass"
        return None
