"""How long a decision may take, when it is warned of, and the deadline that is shown for it."""

from bot.tables.context import Context
from bot.tables.hand import Turn
from bot.tables.model import Table

SHORTEST_DECISION = 12  # seconds in which to notice a prompt, read it and answer
_TIME_TO_COME_BACK = 15
_SHORTEST_WARNED_TURN = 3


def time_for(table: Table, player: int) -> float:
    """At a slow table the time goes on waiting for the player, however quick the decision."""
    if table.slow:
        return table.turn
    game, index = table.game, table.current.players.index(player)
    share = game.turn_share(game.view(table.state, index), game.legal(table.state, index))
    return max(table.turn * share, min(table.turn, SHORTEST_DECISION))


def leave_time_to_come_back(table: Table, ctx: Context, turn: Turn) -> None:
    """After an outage. It may have begun some seconds before it was noticed."""
    turn.clock.leave_at_least(min(time_for(table, turn.player), _TIME_TO_COME_BACK), ctx.now)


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
    return "alone" not in turn.clock.stops and abs(error) > (60 if table.slow else 2)


def update_shown_deadlines(table: Table, ctx: Context) -> None:
    for turn in table.turns:
        if shows_wrong_deadline(table, ctx, turn):
            turn.shown_deadline = ctx.moment.to_wall(turn.deadline(ctx.now))
