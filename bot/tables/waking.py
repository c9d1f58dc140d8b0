"""What happens to a table when its time comes."""

from bot.tables import outages, play, seating, settling, turns
from bot.tables.context import Context
from bot.tables.events import ComputerDue, Events, Notified, Warned, news
from bot.tables.model import Table, Turn

MISSES_BEFORE_STAND_IN = 2
_TIME_TO_THINK = 5  # if no move has come by then, the computer is asked again
_DUE_TOGETHER = 600
_AFTER_DRAINING = 10  # on the host's clock, which stands still during the restart


def wake(table: Table, ctx: Context) -> Events:
    if (wake_at := table.wake_at()) is None or wake_at > ctx.now:
        return []
    outage = outages.longest(table, ctx) if table.hand else None
    if table.hand and table.paused and (outage or 0) < outages.LONGEST_LIVE:
        # Waiting out a pause must not dodge a forfeit, so the clocks finish the hand.
        table.closing = True
        return [news(table, "pause ran out"), *seating.resume(table, ctx)]
    if table.paused or table.phase == "lobby":
        return settling.close(table, "abandoned")
    if table.hand is None and ctx.is_draining:
        table.until = ctx.now + _AFTER_DRAINING
        return []
    if table.hand is None:
        go_on = seating.next_hand if settling.can_go_on(table) else settling.hold
        return go_on(table, ctx)
    if outage and outage >= (settling.idle_limit(table) if table.slow else outages.LONGEST_LIVE):
        return [*seating.pause(table, ctx, "unattended"), news(table, "out of reach")]
    if table.hand.held_until is not None:
        table.hand.held_until = None
        return play.advance(table, ctx)
    events: Events = []
    for turn in list(table.hand.turns):
        if table.turn_of(turn.player) is turn:  # unless an earlier timeout has decided it
            events += _attend_to(table, ctx, turn)
    return events


def is_reminder_near(table: Table, ctx: Context, player: int) -> bool:
    """Whether this slow table's reminder may go out now, together with another table's."""
    turn = table.turn_of(player)
    is_near = turn and turn.warn_at and turn.warn_at <= ctx.now + _DUE_TOGETHER
    return bool(is_near) and table.slow and not table.paused


def drop_reminder(table: Table, ctx: Context, player: int) -> None:
    """It goes out now, with another table's."""
    turns.update_shown_deadlines(table, ctx)
    if turn := table.turn_of(player):
        turn.warn_at = None


def _attend_to(table: Table, ctx: Context, turn: Turn) -> Events:
    if turn.by_computer:
        if turn.deadline > ctx.now or turns.waits_for_board(table, ctx, turn):
            return []
        turn.deadline = ctx.now + _TIME_TO_THINK
        return [ComputerDue(turn.player)]
    if turn.planned_at is not None and turn.planned_at <= ctx.now:
        return play.follow_plan(table, ctx, turn)
    if min(turn.deadline, turn.warn_at or turn.deadline) <= ctx.now:
        turns.give_back_lost_time(table, ctx, turn)
    if turn.quiet:
        turns.keep_out_of_quiet_hours(table, ctx, turn)
    if turn.deadline <= ctx.now:
        return _time_out(table, ctx, turn)
    if turn.ping_at is not None and turn.ping_at <= ctx.now:
        return turns.ping(table, ctx, turn)
    if turn.warn_at is not None and turn.warn_at <= ctx.now:
        turn.warn_at, turn.warned = None, True
        return [Warned(turn.player)]
    return []


def _time_out(table: Table, ctx: Context, turn: Turn) -> Events:
    seat, move = table.seat(turn.player), play.default_move(table, turn.player)
    if turn.secret:  # counting or telling of a missed secret decision would betray it
        return play.make_move(table, ctx, seat.player, move)
    seat.misses += 1
    table.current.timeouts.append([len(table.view(None).events), seat.player])
    if seat.misses < MISSES_BEFORE_STAND_IN:
        return play.make_move(table, ctx, seat.player, move, timed_out=True)
    seat.stand_in = True
    return [
        news(table, "stood in for", seat.player),
        *play.make_move(table, ctx, seat.player, move, timed_out=True),
        Notified(seat.player),
    ]
