"""Deals a hand and takes it from move to move. People, timeouts and computers all come here."""

import logging
from collections.abc import Sequence
from functools import partial
from random import Random
from typing import Any

from bot.monitoring.guard import guarded
from bot.tables import false_pauses, knockout, outages, plans, queue, settling, turns
from bot.tables.context import Context
from bot.tables.events import DealtAgain, Events, Moved
from bot.tables.hand import Hand, Part, Turn
from bot.tables.model import Table
from bot.tables.phases import Playing
from games.game import AnyGame
from games.shuffle import shuffled

log = logging.getLogger(__name__)


def deal(table: Table, ctx: Context) -> Events:
    events: Events = settling.end_wait(table)
    settling.drop_empty_venues(table)
    table.votes = {}
    knockout.put_out_the_absent(table)
    players, resting = queue.next_order(table)
    queue.send_to_the_back(table, resting)
    table.dealt += 1
    _hand_out(table, players).resting = resting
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
    events = _apply(table, ctx, player, move)
    # Time has run out for the whole turn, such as all of a banker's calls.
    while timed_out and _continues(table, player, move):
        move = default_move(table, player)
        events += _apply(table, ctx, player, move)
    continued = turn if _continues(table, player, move) else None
    return events + advance(table, ctx, continued, turn)


def advance(
    table: Table, ctx: Context, continued: Turn | None = None, ended: Turn | None = None
) -> Events:
    """Make the moves that need nobody, then settle the hand or ask those who must act.

    A false pause may come first, if a move has just `ended` a turn.
    """
    game, hand = table.game, table.current
    events: Events = []
    while (automatic := _automatic_move(table, ctx)) is not None:
        events += _apply(table, ctx, *automatic)
    if game.result(table.state) is not None:
        counts = game.outcome(table.state).counts
        return events + (settling.settle(table, ctx) if counts else _deal_again(table, ctx))
    waiting = [hand.players[seat] for seat in game.waiting_on(table.state)]
    for turn in [turn for turn in hand.turns if turn.player not in waiting]:
        events += turns.end(table, turn)
    secret = game.is_waiting_in_secret(table.state)
    if not secret and not hand.turns and (held := false_pauses.hold(table, ctx, ended)):
        table.enter(held)
        return events
    for player in waiting:
        if hand.turn_of(player) is None:
            following = continued if continued and continued.player == player else None
            events += turns.ask(table, ctx, table.seat(player), secret, following)
    return events


def set_plan(table: Table, ctx: Context, player: int, plan: str, is_wanted: bool) -> Events:
    """Give or withdraw an answer in advance. It applies to a decision that is open, too."""
    given = table.seat(player).plans
    given[plan] = is_wanted
    if (plan, is_wanted) in [(each.id, each.default) for each in table.game.plans]:
        del given[plan]
    return follow_plan(table, ctx, table.turn_of(player))


def follow_plan(table: Table, ctx: Context, turn: Turn | None) -> Events:
    """If a standing answer decides this turn, make its move with no further wait."""
    if turn is None or table.paused or not (seat := table.seat(turn.player)).attends:
        return []
    decided = plans.decide(table, seat)
    return make_move(table, ctx, turn.player, decided.move) if decided else []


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


def _apply(table: Table, ctx: Context, player: int, move: str) -> Events:
    game, hand = table.game, table.current
    index, turn = hand.players.index(player), hand.turn_of(player)
    is_secret = game.is_waiting_in_secret(table.state)
    before = len(table.view(None).events) if is_secret else 0
    game.apply(table.state, index, move)
    hand.moves.append(f"{index} {move}")
    table.enter(Playing(hand))
    seen = hand.parts[index].moved_at = len(table.view(None).events)
    if is_secret:
        false_pauses.note(table, ctx, table.seat(player), turn, seen > before)
    return [Moved(player), *(turns.end(table, turn) if turn else ())]


def _continues(table: Table, player: int, move: str) -> bool:
    index = table.current.players.index(player)
    return index in table.game.waiting_on(table.state) and table.game.continues_turn(index, move)


def _automatic_move(table: Table, ctx: Context) -> tuple[int, str] | None:
    """A move that is made at once, with no turn of its own."""
    game, state = table.game, table.state
    for index in () if table.paused else game.waiting_on(state):
        seat = table.seat(table.current.players[index])
        if seat.attends:
            if (decided := plans.decide(table, seat)) and not decided.must_wait:
                return seat.player, decided.move
        elif game.is_waiting_in_secret(state):  # any wait would betray the decision
            view, legal = game.view(state, index), game.legal(state, index)
            return seat.player, computer_move(game, seat.level, view, legal, ctx.dice())
    return None
