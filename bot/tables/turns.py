"""A turn begins, changes hands between a person and a computer, and ends."""

from bot.clock import DAY
from bot.tables import allowances, outages, plans, prompts, quiet_turns
from bot.tables.context import Context
from bot.tables.events import Asked, Events, TurnEnded, WarningWithdrawn
from bot.tables.hand import Turn
from bot.tables.model import Table
from bot.tables.seat import Seat
from bot.tables.surfaces import prompting_boards
from bot.tables.turn_clock import TurnClock

COMPUTER_PAUSE = 1.5
_TIME_TO_FLIP = 20  # standing answers come with a person's move, and a computer's could use them
_WAIT_FOR_ONE = 7 * DAY


def ask(table: Table, ctx: Context, seat: Seat, secret: bool, following: Turn | None) -> Events:
    """Put a seat on turn. A decision `following` its own move shares that one's time."""
    seat.serial += 1
    return _open(table, ctx, seat, secret, following)


def ask_afresh(table: Table, ctx: Context) -> Events:
    """Every open decision gets its whole time again, as nobody could move meanwhile."""
    events: Events = []
    for turn in table.turns:
        events += end(table, turn) + _open(table, ctx, table.seat(turn.player), turn.secret, None)
    return events


def hand_over(table: Table, ctx: Context, turn: Turn, pause: float = COMPUTER_PAUSE) -> Events:
    """Ask whoever plays the seat now. A person's clock goes on from where it stood."""
    seat, clock = table.seat(turn.player), turn.clock
    turn.alarms, turn.surface, turn.passed_over, turn.due_on = {}, None, [], None
    clock.stop("prompt", ctx.now)
    clock.start("check", ctx.now)
    if table.paused:
        clock.stop("pause", ctx.now)
        return []
    clock.start("pause", ctx.now)
    table.current.boards_behind = prompting_boards(table, ctx)
    if not seat.attends:
        clock.stop("stand-in", ctx.now)
        clock.start("outage", ctx.now)
        wait = prompts.NO_WORD if table.current.boards_behind else 0 if seat.gone else pause
        turn.alarms["think"] = ctx.now + (wait if ctx.policy.pacing else 0)
        return [Asked(seat.player)]
    clock.start("stand-in", ctx.now)
    (clock.stop if table.is_unhurried else clock.start)("alone", ctx.now)
    if table.is_unhurried:
        turn.alarms["idle"] = ctx.now + _WAIT_FOR_ONE
    outages.allow_for(table, ctx, turn)
    if quiet_turns.is_night(ctx, turn) and not prompts.is_watching(table, ctx, seat, turn):
        clock.alarms["ring"] = 0
    quiet_turns.keep_quiet(table, ctx, turn)
    plans.put_off(table, ctx, turn)
    return prompts.follow(table, ctx, turn)


def end(table: Table, turn: Turn) -> Events:
    table.current.turns.remove(turn)
    return [TurnEnded(turn.player), *withdraw_warning(turn)]


def withdraw_warning(turn: Turn) -> Events:
    was_warned, turn.warned = turn.warned, False
    return [WarningWithdrawn(turn.player)] if was_warned else []


def _open(table: Table, ctx: Context, seat: Seat, secret: bool, following: Turn | None) -> Events:
    length = allowances.time_for(table, seat.player)
    limit = max(following.clock.left(ctx.now), length / 4) if following else length
    turn = Turn(seat.player, seat.serial, TurnClock(limit, ["prompt"]), ctx.wall, secret)
    table.current.turns.append(turn)
    if seat.is_person:
        turn.downtime = ctx.availability(seat.player).lost_by(ctx.now)
        if table.slow:
            quiet_turns.fit_to_person(table, ctx, turn)
        allowances.set_warning(table, ctx, turn)
    if table.is_seated(ctx.sender) and plans.for_the_hand(table, table.seat(ctx.sender)):
        return hand_over(table, ctx, turn, _TIME_TO_FLIP)
    return hand_over(table, ctx, turn, COMPUTER_PAUSE / 2 if following else COMPUTER_PAUSE)
