"""How long a decision may take, when it is warned of, and the deadline that is shown for it."""

from bot.tables.context import Context
from bot.tables.hand import Turn
from bot.tables.model import Table

_TIME_TO_COME_BACK = 15
_SHORTEST_CLAIM = 12
_LONGEST_CLAIM = 12 * 3600  # enough for somebody who looks in three times a day
_SHORTEST_WARNED_TURN = 3


def length_of(table: Table, secret: bool) -> float:
    if not secret:
        return table.turn
    return min(table.turn, _LONGEST_CLAIM if table.slow else max(_SHORTEST_CLAIM, table.turn // 12))


def leave_time_to_come_back(table: Table, ctx: Context, turn: Turn) -> None:
    """After an outage. It may have begun some seconds before it was noticed."""
    turn.clock.leave_at_least(min(length_of(table, turn.secret), _TIME_TO_COME_BACK), ctx.now)


def set_warning(table: Table, ctx: Context, turn: Turn) -> None:
    limit = turn.clock.limit
    if table.slow:
        if ctx.chat(turn.player).preferences.reminders:
            turn.clock.alarms["warn"] = 0.8 * limit
    elif limit >= _SHORTEST_WARNED_TURN and not turn.secret:
        turn.clock.alarms["warn"] = limit - max(limit / 5, min(15, limit / 3))


def shows_wrong_deadline(table: Table, ctx: Context, turn: Turn) -> bool:
    """A few seconds are let pass, as putting them right would cost an edit."""
    error = ctx.moment.to_wall(turn.deadline(ctx.now)) - turn.shown_deadline
    return abs(error) > (60 if table.slow else 2)


def update_shown_deadlines(table: Table, ctx: Context) -> None:
    for turn in table.turns:
        if shows_wrong_deadline(table, ctx, turn):
            turn.shown_deadline = ctx.moment.to_wall(turn.deadline(ctx.now))
