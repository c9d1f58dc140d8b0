"""What happens to a table when its time comes."""

from bot.tables import (
    allowances,
    outages,
    play,
    prompts,
    quiet_turns,
    seating,
    settling,
    standings,
    timeouts,
)
from bot.tables.context import Context
from bot.tables.events import ComputerDue, Events, Warned, news
from bot.tables.hand import Alarm, Turn
from bot.tables.model import Table
from bot.tables.phases import Held, Interlude, Paused, Playing, Starting
from bot.tables.turns import withdraw_warning

_TIME_TO_THINK = 5  # if no move has come by then, the computer is asked again
_DUE_TOGETHER = 600
_AFTER_DRAINING = 10  # on the host's clock, which stands still during the restart


def wake(table: Table, ctx: Context) -> Events:
    if (due_at := table.due_at()) is None or due_at > ctx.now:
        return []
    match table.phase:
        case Playing() | Held() if outages.is_too_long(table, ctx):
            return [*seating.pause(table, ctx, "unattended"), news(table, "out of reach")]
        case Playing(hand):
            events: Events = []
            for turn in list(hand.turns):
                if table.turn_of(turn.player) is turn:  # unless an earlier timeout has decided it
                    events += _attend_to(table, ctx, turn)
            return events
        case Held(hand):
            table.phase = Playing(hand)
            return play.advance(table, ctx)
        case Interlude() if ctx.is_draining:
            table.phase.until = ctx.now + _AFTER_DRAINING
            return []
        case Starting() if not ctx.is_draining:
            return seating.next_hand(table, ctx)
        case Starting():
            table.phase = settling.new_lobby(table, ctx)
            return []
        case Interlude():
            return (seating.next_hand if settling.can_go_on(table) else settling.hold)(table, ctx)
        case Paused(by=by):
            return _run_out(table, ctx, by)
    return settling.close(table, ctx, "abandoned")


def _run_out(table: Table, ctx: Context, paused_by: int) -> Events:
    """Waiting out a pause must neither keep a lead nor dodge a forfeit."""
    if table.is_seated(paused_by):
        table.seat(paused_by).score.cut_short |= standings.has_rivals(table, paused_by)
    if table.hand is None or (outages.longest(table, ctx) or 0) >= outages.LONGEST_LIVE:
        return settling.close(table, ctx, "abandoned")
    table.hand.is_last = True
    return [news(table, "pause ran out"), *seating.resume(table, ctx)]


def is_reminder_near(table: Table, ctx: Context, player: int) -> bool:
    """Whether this slow table's reminder may go out now, together with another table's."""
    turn = table.turn_of(player)
    if turn is None or not table.slow or "warn" not in turn.clock.alarms:
        return False
    return turn.clock.has_reached(turn.clock.alarms["warn"], ctx.now + _DUE_TOGETHER)


def drop_reminder(table: Table, ctx: Context, player: int) -> None:
    """It goes out now, with another table's."""
    allowances.update_shown_deadlines(table, ctx)
    if turn := table.turn_of(player):
        del turn.clock.alarms["warn"]


def _attend_to(table: Table, ctx: Context, turn: Turn) -> Events:
    """One thing at a time. If more is due, the table wakes again at once."""
    clock, now = turn.clock, ctx.now

    def rings(alarm: Alarm) -> bool:
        if is_due := alarm in turn.alarms and turn.alarms[alarm] <= now:
            del turn.alarms[alarm]
        return is_due

    if rings("review"):  # the views follow every wake-up. A warning may have become untrue
        return withdraw_warning(turn) if "warn" in clock.alarms else []
    if rings("idle"):
        return settling.close(table, ctx, "abandoned")
    if rings("think"):
        turn.alarms["think"] = now + _TIME_TO_THINK
        return [ComputerDue(turn.player)]
    if rings("timeout"):
        return timeouts.conclude(table, ctx, turn)
    if rings("late"):
        is_up = "check" in clock.stops
        return timeouts.check(ctx, turn) if is_up else prompts.give_up_waiting(table, ctx, turn)
    if clock.take("plan", now) and (planned := play.follow_plan(table, ctx, turn)):
        return planned
    quiet_turns.keep_quiet(table, ctx, turn)
    if clock.has_reached(clock.limit, now):
        return timeouts.check(ctx, turn)
    if clock.take("ring", now):
        return prompts.ring(table, ctx, turn)
    if clock.take("warn", now):
        turn.warned = True
        return [Warned(turn.player)]
    return []
