"""At a slow table, a turn respects its player's nights and time away."""

from bot.tables.context import Context
from bot.tables.hand import QuietHours, Turn
from bot.tables.model import Table
from bot.tables.quiet import quiet_until

_TIME_TO_WAKE_UP = 3600
_TIME_TO_UNPACK = 12 * 3600


def fit_to_person(table: Table, ctx: Context, turn: Turn) -> None:
    """Once for a turn, so that changing a setting buys no time in it."""
    preferences = ctx.chat(turn.player).preferences
    if preferences.quiet:
        turn.quiet = QuietHours(preferences.zone, list(preferences.quiet))
    if preferences.away_until > ctx.wall and not turn.secret:
        back = preferences.away_until - ctx.wall + min(table.turn, _TIME_TO_UNPACK)
        turn.clock.leave_at_least(back, ctx.now)


def is_night(ctx: Context, turn: Turn) -> bool:
    return turn.quiet is not None and quiet_until(ctx.wall, *turn.quiet) is not None


def keep_quiet(table: Table, ctx: Context, turn: Turn) -> None:
    """Move what falls in quiet hours to after them. Downtime can shift a turn into them."""
    if (quiet := turn.quiet) is None:
        return
    clock, alarms = turn.clock, turn.clock.alarms
    used = clock.used_by(ctx.now)

    def morning_after(seconds: float | None) -> float | None:
        on = None if seconds is None else ctx.wall + max(0, seconds - used)
        until = on and quiet_until(on, *quiet)
        return used + until - ctx.wall + 1 if until else None

    grace = min(table.turn, _TIME_TO_WAKE_UP)
    if morning := morning_after(alarms.get("ring")):
        alarms["ring"] = morning
        clock.extend_to(morning + grace, ctx.now)
    if morning := morning_after(clock.limit):
        clock.extend_to(morning + grace, ctx.now)
    if morning := morning_after(alarms.get("warn")):
        alarms["warn"] = morning
    if "ring" in alarms and alarms.get("warn", clock.limit) <= alarms["ring"] + 60:
        alarms.pop("warn", None)
