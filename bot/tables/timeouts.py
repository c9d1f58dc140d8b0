"""A turn whose time is up ends once its platform has proved to work."""

from typing import NamedTuple

from bot.tables import allowances, play, prompts
from bot.tables.context import Context
from bot.tables.events import Events, Notified, TimeIsUp, news
from bot.tables.hand import Turn
from bot.tables.model import Table

MISSES_BEFORE_STAND_IN = 2
_CLOCKS_DISAGREE = (0.05, 10)  # seconds. By more than that, it is the wall clock that has jumped


class Checked(NamedTuple):
    """The platform has answered."""

    player: int
    serial: int
    had_failed: bool


def check(ctx: Context, turn: Turn) -> Events:
    """An outage that has only just begun looks like a silent player."""
    turn.clock.stop("check", ctx.now)
    prompts.await_word(ctx, turn)
    return [TimeIsUp(turn.player, turn.serial)]


def receive(table: Table, ctx: Context, checked: Checked) -> None:
    turn = table.turn_of(checked.player)
    if turn is None or turn.serial != checked.serial or "check" not in turn.clock.stops:
        return
    turn.alarms.pop("late", None)
    turn.alarms["timeout"] = ctx.now
    if checked.had_failed:
        allowances.leave_time_to_come_back(table, ctx, turn)
    elif turn.due_on is not None:
        # The host's clock leaps when a stalled worker catches up with another.
        early = turn.due_on - ctx.wall
        if _CLOCKS_DISAGREE[0] < early < _CLOCKS_DISAGREE[1]:
            turn.clock.leave_at_least(early, ctx.now)


def conclude(table: Table, ctx: Context, turn: Turn) -> Events:
    """Unless the turn has been given more time since the check began."""
    turn.clock.start("check", ctx.now)
    if turn.clock.stops or turn.clock.left(ctx.now) > 0:
        return []
    seat, move = table.seat(turn.player), play.default_move(table, turn.player)
    if turn.secret:  # counting or telling of a missed secret decision would betray it
        return play.make_move(table, ctx, seat.player, move)
    seat.misses += 1
    table.current.timeouts.append([len(table.view(None).events), seat.player])
    if seat.misses < MISSES_BEFORE_STAND_IN:
        return play.make_move(table, ctx, seat.player, move, timed_out=True)
    seat.presence = "away"
    return [
        news(table, "stood in for", seat.player),
        *play.make_move(table, ctx, seat.player, move, timed_out=True),
        Notified(seat.player),
    ]
