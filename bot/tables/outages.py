"""What a table does while some of its players' platform is down."""

from bot.clock import DAY
from bot.tables import allowances, prompts
from bot.tables.context import Context
from bot.tables.events import Events, OutageChanged
from bot.tables.hand import Turn
from bot.tables.model import Table
from bot.tables.phases import Held

WORTH_TELLING = 10  # seconds
LONGEST_LIVE, LONGEST_SLOW = 3600, 14 * DAY  # after which a table pauses
_TIME_TO_DECIDE = 5  # a real decision would not be made the moment that an outage ends
_BRIEF = 1  # an outage that is over so soon drives nobody away


def down_for(ctx: Context, player: int) -> float | None:
    """How long a person's platform has been down, or None if it is up."""
    down_at = ctx.availability(player).down_at
    return None if down_at is None else max(0, ctx.now - down_at)


def longest(table: Table, ctx: Context) -> float | None:
    """The longest outage among the players of the hand. It does not depend on who is awaited."""
    lengths = (down_for(ctx, p) for p in table.current.players if table.seat(p).attends)
    return max((length for length in lengths if length is not None), default=None)


def is_too_long(table: Table, ctx: Context) -> bool:
    return (longest(table, ctx) or 0) >= _limit(table)


def catch_up(table: Table, ctx: Context) -> None:
    """Allow for the outages since the table was last looked at, which need not have woken it."""
    for turn in table.turns:
        if table.seat(turn.player).attends:
            allow_for(table, ctx, turn)
    if isinstance(table.phase, Held) and table.phase.outage:
        table.phase = hold(table, ctx) or Held(table.current, ctx.now + _TIME_TO_DECIDE)


def allow_for(table: Table, ctx: Context, turn: Turn) -> None:
    platform, clock, now = ctx.availability(turn.player), turn.clock, ctx.now
    lost = platform.lost_by(now) - turn.downtime
    if "outage" not in clock.stops:
        if platform.down_at is None and lost <= 0:
            return
        clock.give_back(lost, now)
        clock.stop("outage", now)
    if platform.down_at is not None:
        turn.alarms["outage"] = platform.down_at + _limit(table) + 1
        turn.alarms.pop("late", None)
        return
    turn.downtime = platform.lost
    turn.alarms.pop("outage", None)
    clock.start("outage", now)
    if {"prompt", "check"}.intersection(clock.stops):
        prompts.await_word(ctx, turn)
    if lost > _BRIEF:
        allowances.leave_time_to_come_back(table, ctx, turn)


def hold(table: Table, ctx: Context) -> Held | None:
    """A false pause for as long as somebody who might decide in secret is out of reach."""
    for player in table.current.players if is_mixed(table, ctx) else ():
        if table.seat(player).attends and (down_at := ctx.availability(player).down_at) is not None:
            return Held(table.current, down_at + _limit(table) + 1, ctx.chat(player).platform)
    return None


def awaited_platform(table: Table, ctx: Context) -> str:
    """One whose return must wake the table."""
    if isinstance(table.phase, Held):
        return table.phase.outage
    stopped = (turn for turn in table.turns if "outage" in turn.clock.stops)
    return next((ctx.chat(turn.player).platform for turn in stopped), "")


def is_mixed(table: Table, ctx: Context) -> bool:
    return len({ctx.chat(seat.player).platform for seat in table.people}) > 1


def review(table: Table, ctx: Context) -> Events:
    """Tell a live table which of its platforms have gone down, or come back."""
    if table.slow or not (table.outages or is_mixed(table, ctx)):
        return []
    told, table.outages = (
        table.outages,
        sorted(
            {
                ctx.chat(seat.player).platform
                for seat in table.people
                if (down_for(ctx, seat.player) or 0) >= WORTH_TELLING
            }
        ),
    )
    return [
        OutageChanged(name, name in table.outages) for name in sorted({*told} ^ {*table.outages})
    ]


def _limit(table: Table) -> float:
    return LONGEST_SLOW if table.slow else LONGEST_LIVE
