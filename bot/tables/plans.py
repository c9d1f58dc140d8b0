"""Answers given in advance, and the pause that keeps a discreet one from telling on its player.

The pause is about as long as one that the same person took lately over the same kind of move.
"""

from bot.tables.context import Context
from bot.tables.hand import Turn
from bot.tables.model import Table
from bot.tables.seat import Seat

_TIMES_KEPT = 8
_LIVE_GUESS, _SLOW_GUESS = (2, 7), (60, 900)  # seconds, for somebody who is yet to make one
_SPREAD = (0.75, 1.25)
_MOST_OF_A_TURN = 0.6  # which is before its warning


def due_move(table: Table, seat: Seat, *, has_waited: bool) -> str | None:
    """The move that the seat's plans make now."""
    return _move(table, seat, may_be_discreet=has_waited or not _is_watched(table, seat))


def put_off(table: Table, ctx: Context, turn: Turn) -> None:
    """If a discreet plan will decide this new turn, set its time, and ring nobody before then."""
    seat, dice, clock = table.seat(turn.player), ctx.policy.dice, turn.clock
    move = _move(table, seat, may_be_discreet=True)
    clock.alarms.pop("plan", None)
    if move is None:
        return
    if times := seat.thinking.get(_kind_of(move)):
        pause = dice.choice(times) * dice.uniform(*_SPREAD)
    else:
        pause = dice.uniform(*(_SLOW_GUESS if table.slow else _LIVE_GUESS))
    # Nobody moves in their quiet hours.
    awake = (table.slow and clock.alarms.get("ring")) or clock.used_by(ctx.now)
    longest = (clock.limit - awake) * _MOST_OF_A_TURN * dice.uniform(_SPREAD[0], 1)
    clock.alarms["plan"] = clock.alarms["ring"] = awake + min(pause, longest)


def note_time(table: Table, ctx: Context, turn: Turn, move: str) -> None:
    """Keep how long a person took over a move."""
    if any(plan.is_discreet for plan in table.game.plans):
        times = table.seat(turn.player).thinking.setdefault(_kind_of(move), [])
        times[:] = [*times, round(turn.clock.used_by(ctx.now), 1)][-_TIMES_KEPT:]


def _move(table: Table, seat: Seat, *, may_be_discreet: bool) -> str | None:
    game, index = table.game, table.current.players.index(seat.player)
    for plan in game.plans:
        if plan.id in seat.plans and (may_be_discreet or not plan.is_discreet):
            view, legal = game.view(table.state, index), game.legal(table.state, index)
            if move := plan.choose(view, legal):
                return move
    return None


def _is_watched(table: Table, seat: Seat) -> bool:
    return any(other is not seat for other in table.people)


def _kind_of(move: str) -> str:
    return move.partition(" ")[0]
