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
from bot.tables.hand import Hand, Part, Turn
from bot.tables.model import Table
from bot.tables.phases import Held, Playing
from bot.tables.seat import Seat
from games.game import AnyGame
from games.shuffle import shuffled

FALSE_PAUSE_CHANCE = 0.15
FALSE_PAUSE_SECONDS = (2, 5)

log = logging.getLogger(__name__)


def deal(table: Table, ctx: Context) -> Events:
    events: Events = [LobbyEnded(table.snapshot())] if table.in_lobby else []
    settling.drop_empty_venues(table)
    table.votes = {}
    knockout.put_out_the_absent(table)
    order = _playing_order(table, ctx)
    dealt_in = table.game.players_among(len(order))
    table.dealt += 1
    _hand_out(table, order[:dealt_in]).resting = order[dealt_in:]
    return events + outages.review(table, ctx) + advance(table, ctx)


def _deal_again(table: Table, ctx: Context) -> Events:
    """A hand that does not count keeps its number and its seats, and gets another shuffle."""
    hand = table.current
    events = [event for turn in table.turns for event in turns.end(table, turn)]
    events.append(DealtAgain(table.snapshot()))
    table.mix("again")
    again = _hand_out(table, hand.players)
    again.resting, again.is_last = hand.resting, hand.is_last
    return events + advance(table, ctx)


def _hand_out(table: Table, players: list[int]) -> Hand:
    game, number = table.game, table.dealt
    cards = shuffled(game.deck(table.options), table.secret_of(number), number, table.fresh)
    dealt = game.deal(cards, len(players), table.options)
    carried = [table.seat(player).score.carried for player in players]
    if any(carried):
        dealt = game.carry_in(dealt, carried)
    parts, hands = [Part() for _player in players], [list(hand) for hand in dealt.hands]
    hand = Hand(number, players, parts, hands, list(dealt.flips), list(dealt.stock), table.fresh)
    hand.carried = carried if any(carried) else []
    table.phase, table.state = Playing(hand), game.start(dealt, table.options)
    return hand


def make_move(
    table: Table, ctx: Context, player: int, move: str, *, timed_out: bool = False
) -> Events:
    """Make a move, and all that follows from it without anybody's help."""
    turn = table.turn_of(player)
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
    if not secret and not hand.turns and (held := _false_pause(table, ctx, may_pause)):
        table.enter(held)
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
    move = plans.due_move(table, table.seat(turn.player), has_waited=True)
    return _apply(table, turn.player, move) + advance(table, ctx) if move else []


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
    table.enter(Playing(hand))
    hand.parts[index].moved_at = len(table.game.view(table.state, None).events)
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
    answers = table.current.parts[index].forecasts
    for forecast in game.forecasts(view) if answers else ():
        is_yes = answers.get(forecast.id)
        if is_yes is not None and (move := forecast.choose(view, legal, is_yes)):
            return move
    return plans.due_move(table, seat, has_waited=False) or game.forced_move(view, legal)


def _false_pause(table: Table, ctx: Context, by_chance: bool) -> Held | None:
    """A wait as if somebody were deciding in secret, so that a wait tells nothing."""
    hand, game, dice = table.current, table.game, ctx.policy.dice
    if sum(table.seat(player).attends for player in hand.players) < 2:
        return None
    next_seat = game.waiting_on(table.state)[0]
    if game.paused_view(game.view(table.state, next_seat)) is None:
        return None
    if held := outages.hold(table, ctx):
        return held
    if not by_chance or table.slow or not ctx.policy.pacing or dice.random() >= FALSE_PAUSE_CHANCE:
        return None
    return Held(hand, ctx.now + min(dice.uniform(*FALSE_PAUSE_SECONDS), table.turn))


def _playing_order(table: Table, ctx: Context) -> list[int]:
    seats = [seat for seat in table.present if not seat.score.out_after]
    if table.lead is None:
        first = ctx.policy.dice.choice(seats) if table.game.first_lead_by_lot else seats[0]
        table.lead = first.position
    lead = table.lead
    return [seat.player for seat in sorted(seats, key=lambda seat: seat.position < lead)]
