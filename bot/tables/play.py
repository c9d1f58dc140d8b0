"""Deals a hand and takes it from move to move. People, timeouts and computers all come here."""

import logging
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from bot.monitoring.guard import guarded
from bot.tables import knockout, outages, plans, settling, turns
from bot.tables.context import Context
from bot.tables.events import DealtAgain, Events, LobbyEnded, Moved
from bot.tables.model import Hand, Seat, Table, Turn
from games.game import AnyGame
from games.shuffle import shuffled

FALSE_PAUSE_CHANCE = 0.15
FALSE_PAUSE_SECONDS = (2, 5)

log = logging.getLogger(__name__)


def deal(table: Table, ctx: Context) -> Events:
    events: Events = [LobbyEnded(table.snapshot())] if table.phase == "lobby" else []
    settling.drop_empty_venues(table)
    table.votes = {}
    knockout.put_out_the_absent(table)
    players = _playing_order(table, ctx)
    table.dealt += 1
    table.paused = ""
    _hand_out(table, players)
    return events + outages.review(table, ctx) + advance(table, ctx)


def _deal_again(table: Table, ctx: Context) -> Events:
    """A hand that does not count keeps its number and its seats, and gets another shuffle."""
    hand = table.current
    events = [event for turn in list(hand.turns) for event in turns.end(table, turn)]
    events.append(DealtAgain(table.snapshot()))
    table.mix("again")
    _hand_out(table, hand.players)
    return events + advance(table, ctx)


def _hand_out(table: Table, players: list[int]) -> None:
    game = table.game
    cards = shuffled(game.deck(table.options), table.secret, table.dealt, table.fresh)
    dealt = game.deal(cards, len(players), table.options)
    carried = [table.seat(player).carried for player in players]
    if any(carried):
        dealt = game.carry_in(dealt, carried)
    hands = [list(hand) for hand in dealt.hands]
    table.hand = Hand(
        table.dealt, players, hands, list(dealt.flips), list(dealt.stock), table.fresh
    )
    table.hand.carried = carried if any(carried) else []
    table.phase = "hand"
    table.state = game.start(dealt, table.options)
    for seat in table.seats:
        seat.seen, seat.moved_at, seat.last_move, seat.forecasts = 0, 0, "", {}
        seat.own_turns = seat.computer_turns = 0


def make_move(
    table: Table, ctx: Context, player: int, move: str, *, timed_out: bool = False
) -> Events:
    """Make a move, and all that follows from it without anybody's help."""
    turn = table.turn_of(player)
    if turn and table.seat(player).active_at == ctx.now:
        plans.note_time(table, ctx, turn, move)
    events = _apply(table, player, move)
    # Time has run out for the whole turn, such as all of a banker's calls.
    while timed_out and _continues(table, player, move):
        move = default_move(table, player)
        events += _apply(table, player, move)
    continued = turn if _continues(table, player, move) else None
    return events + advance(table, ctx, continued, may_pause=not (turn and turn.secret))


def advance(
    table: Table, ctx: Context, continued: Turn | None = None, *, may_pause: bool = False
) -> Events:
    """Make the moves that need nobody, then settle the hand or ask those who must act."""
    game, hand = table.game, table.current
    events: Events = []
    while (automatic := _automatic_move(table, ctx)) is not None:
        events += _apply(table, *automatic)
    if game.result(table.state) is not None:
        counts = game.outcome(table.state).counts
        return events + (settling.settle(table, ctx) if counts else _deal_again(table, ctx))
    waiting = [hand.players[seat] for seat in game.waiting_on(table.state)]
    for turn in [turn for turn in hand.turns if turn.player not in waiting]:
        events += turns.end(table, turn)
    secret = game.is_waiting_in_secret(table.state)
    if not secret and not hand.turns and (pause := _false_pause(table, ctx, may_pause)):
        hand.held_until = ctx.now + pause
        return events
    for player in waiting:
        if hand.turn_of(player) is None:
            following = continued if continued and continued.player == player else None
            events += turns.ask(table, ctx, table.seat(player), secret, following)
    return events


def set_plan(table: Table, ctx: Context, player: int, plan: str, is_wanted: bool) -> Events:
    """Give or withdraw an answer in advance. It applies to a decision that is open, too."""
    seat = table.seat(player)
    seat.plans = sorted({*seat.plans, plan} if is_wanted else {*seat.plans} - {plan})
    turn = table.turn_of(player)
    return follow_plan(table, ctx, turn) if turn and not table.paused else []


def follow_plan(table: Table, ctx: Context, turn: Turn) -> Events:
    """Make the move of a plan that applies to this turn, with no further pause."""
    turn.planned_at = ctx.now
    events = advance(table, ctx)
    turn.planned_at = None
    return events


def default_move(table: Table, player: int) -> str:
    game, index = table.game, table.current.players.index(player)
    return game.timeout_move(game.view(table.state, index), game.legal(table.state, index))


def computer_move(game: AnyGame, level: str, view: Any, legal: Sequence[str], dice: Random) -> str:
    """A fault in a computer player must not stop its table."""
    try:
        move = guarded(partial(game.players[level], view, legal, dice))
    except Exception as error:
        log.error("a computer player failed", extra={"game": game.id, "error": type(error)})
        return game.timeout_move(view, legal)
    return move if move in legal else game.timeout_move(view, legal)


def _apply(table: Table, player: int, move: str) -> Events:
    hand = table.current
    index = hand.players.index(player)
    table.game.apply(table.state, index, move)
    hand.moves.append(f"{index} {move}")
    hand.held_until = None
    table.seat(player).moved_at = len(table.game.view(table.state, None).events)
    turn = hand.turn_of(player)
    return [Moved(player), *(turns.end(table, turn) if turn else ())]


def _continues(table: Table, player: int, move: str) -> bool:
    index = table.current.players.index(player)
    return index in table.game.waiting_on(table.state) and table.game.continues_turn(index, move)


def _automatic_move(table: Table, ctx: Context) -> tuple[int, str] | None:
    if table.paused:
        return None
    for index in table.game.waiting_on(table.state):
        seat = table.seat(table.current.players[index])
        if move := _decided_move(table, ctx, seat, index):
            return seat.player, move
    return None


def _decided_move(table: Table, ctx: Context, seat: Seat, index: int) -> str | None:
    game, state = table.game, table.state
    if not seat.attends and not game.is_waiting_in_secret(state):
        return None
    view, legal = game.view(state, index), game.legal(state, index)
    if not seat.attends:  # at once, as any wait would betray the decision
        return computer_move(game, seat.level, view, legal, ctx.dice())
    for forecast in game.forecasts(view) if seat.forecasts else ():
        is_yes = seat.forecasts.get(forecast.id)
        if is_yes is not None and (move := forecast.choose(view, legal, is_yes)):
            return move
    return plans.due_move(table, ctx, seat) or game.forced_move(view, legal)


def _false_pause(table: Table, ctx: Context, by_chance: bool) -> float:
    """Some seconds to wait as if somebody were deciding in secret, so that a wait tells nothing."""
    hand, game, dice = table.current, table.game, ctx.policy.dice
    if sum(table.seat(player).attends for player in hand.players) < 2:
        return 0
    next_seat = game.waiting_on(table.state)[0]
    if game.paused_view(game.view(table.state, next_seat)) is None:
        return 0
    # A real decision would wait for the end of an outage.
    if outages.longest(table, ctx) is not None and outages.is_mixed(table, ctx):
        return max(FALSE_PAUSE_SECONDS[1], table.turn / 100)
    if not by_chance or table.slow or not ctx.policy.pacing or dice.random() >= FALSE_PAUSE_CHANCE:
        return 0
    return min(dice.uniform(*FALSE_PAUSE_SECONDS), table.turn)


def _playing_order(table: Table, ctx: Context) -> list[int]:
    if table.leader == 0:
        by_lot = table.game.first_lead_by_lot
        first = ctx.policy.dice.choice(table.present) if by_lot else table.present[0]
        table.leader = first.player
    start = table.seats.index(table.seat(table.leader))
    seats = table.seats[start:] + table.seats[:start]
    order = [seat.player for seat in seats if not seat.gone and not seat.out_after]
    return order[: table.game.players_among(len(order))]
