"""How long a decision may take, and when its owner hears of it."""

from bot.tables import plans
from bot.tables.context import Context
from bot.tables.events import Events, Notified, TurnEnded, WarningWithdrawn
from bot.tables.in_group import plays_in_group, plays_on_board, prompting_boards, sees_group
from bot.tables.model import Seat, Table, Turn
from bot.tables.quiet import quiet_until

COMPUTER_PAUSE = 1.5
_TIME_TO_READ_THE_BOARD = 3  # before a computer answers what it shows
_TIME_TO_COME_BACK = 15  # the least that is left of a turn after an outage
_SHORTEST_CLAIM = 12
_LONGEST_CLAIM = 12 * 3600  # enough for somebody who looks in three times a day
_SHORTEST_WARNED_TURN = 3
_STILL_WATCHING = 8  # after this many seconds without a move, a turn gets a new message
_HIDDEN_IS_LATE = 1.5  # a prompt that still waits for the group's allowance is sent in private
_FIRST_SECONDS = 15  # of a turn in the group, in which the private chat stays quiet
_TIME_TO_WAKE_UP = 3600
_TIME_TO_UNPACK = 12 * 3600


def length_of(table: Table, secret: bool) -> float:
    if not secret:
        return table.turn
    return min(table.turn, _LONGEST_CLAIM if table.slow else max(_SHORTEST_CLAIM, table.turn // 12))


def ask(table: Table, ctx: Context, seat: Seat, secret: bool, following: Turn | None) -> Events:
    """Put a seat on turn. A decision `following` its own move shares that one's time."""
    seat.serial += 1
    turn = Turn(seat.player, seat.serial, ctx.now, ctx.now, secret=secret)
    table.current.turns.append(turn)
    return start_clock(table, ctx, turn, following)


def start_clock(table: Table, ctx: Context, turn: Turn, following: Turn | None = None) -> Events:
    """Start a turn's clock, or start it again."""
    seat = table.seat(turn.player)
    turn.asked_at, turn.started, turn.by_computer = ctx.now, False, not seat.attends
    turn.warn_at, turn.ping_at, turn.asked_on = None, None, ctx.wall
    if turn.by_computer:
        pause = COMPUTER_PAUSE if ctx.policy.pacing and not seat.gone else 0
        turn.deadline = ctx.now + (pause / 2 if following else pause)
        return []
    length = length_of(table, turn.secret)
    turn.deadline, turn.lost = ctx.now + length, ctx.availability(turn.player).lost_by(ctx.now)
    if following and not following.by_computer:
        give_back_lost_time(table, ctx, following)
        turn.deadline = max(following.deadline, ctx.now + length / 4)
    if table.slow:
        _respect_the_persons_time(table, ctx, turn)
    turn.deadline_on = ctx.moment.to_wall(turn.deadline)
    _set_warning(table, ctx, turn)
    if plays_in_group(table, ctx, seat):  # the private chat stays quiet at first
        is_free = ctx.chat(seat.player).platform in ctx.hides_for_free and not table.is_on_board
        turn.ping_at = ctx.now + min(_FIRST_SECONDS if is_free else _HIDDEN_IS_LATE, length / 3)
    if plans.put_off(table, ctx, turn):
        return []
    rings = not _is_watching(table, ctx, seat) and turn.ping_at is None and not table.paused
    return [Notified(seat.player)] if rings else []


def ping(table: Table, ctx: Context, turn: Turn) -> Events:
    turn.ping_at, seat = None, table.seat(turn.player)
    if plays_in_group(table, ctx, seat):
        give_back_lost_time(table, ctx, turn)
        missed_at = turn.asked_at + min(_FIRST_SECONDS, length_of(table, turn.secret) / 3)
        if turn.started and ctx.now < missed_at:
            turn.ping_at = missed_at
            return []
        if not turn.started and table.is_on_board:  # there is no turn to tell of yet
            turn.ping_at = ctx.now + _HIDDEN_IS_LATE
            return []
    elif not table.slow and not sees_group(table, ctx, seat):  # it may have refused the prompt
        _wait_for_prompt(turn, ctx.now)
    return [Notified(turn.player)]


def ask_again(table: Table, ctx: Context, player: int) -> None:
    """A hidden message that is lost in a turn's first seconds may never have shown it."""
    turn = table.turn_of(player)
    if turn and turn.ping_at is not None and not table.is_on_board:
        _wait_for_prompt(turn, ctx.now)


def waits_for_board(table: Table, ctx: Context, turn: Turn) -> bool:
    """Put off a computer's move until people have seen what it answers, and could step in."""
    if not ctx.policy.pacing or not prompting_boards(table, ctx):
        return False
    shown_at = ctx.prompted_at(table, turn)
    if shown_at is None:  # look again, but ever less often
        turn.deadline = ctx.now + min(max(1, (ctx.now - turn.asked_at) / 4), _TIME_TO_COME_BACK)
    else:
        turn.deadline = shown_at + _TIME_TO_READ_THE_BOARD
    return turn.deadline > ctx.now


def restart_clocks(table: Table, ctx: Context) -> Events:
    turns = table.hand.turns if table.hand else []
    return [event for turn in turns for event in start_clock(table, ctx, turn)]


def end(table: Table, turn: Turn) -> Events:
    table.current.turns.remove(turn)
    return [TurnEnded(turn.player), *withdraw_warning(turn)]


def withdraw_warning(turn: Turn) -> Events:
    was_warned, turn.warned = turn.warned, False
    return [WarningWithdrawn(turn.player)] if was_warned else []


def give_back_lost_time(table: Table, ctx: Context, turn: Turn) -> None:
    """No clock runs for a prompt that is in our queue, or while the player's platform is down.

    It is worked out when the turn falls due, so that neither a delivery nor an outage rewrites it.
    """
    platform = ctx.availability(turn.player)
    outage, turn.lost = platform.lost_by(ctx.now) - turn.lost, platform.lost_by(ctx.now)
    seat = table.seat(turn.player)
    is_reachable = ctx.chat(seat.player).reachable or seat.told_closed or seat.hidden
    is_prompted = is_reachable or plays_on_board(table, ctx, seat)
    prompted_at = ctx.prompted_at(table, turn) if is_prompted else 0
    least = min(length_of(table, turn.secret), _TIME_TO_COME_BACK)
    if not turn.started:
        turn.started = prompted_at is not None
        _ask_at(turn, ctx.now if prompted_at is None else prompted_at)
    elif prompted_at is None and turn.deadline <= ctx.now:
        # Its warning has not got through, so perhaps the player's move cannot either.
        turn.started, turn.asked_at, turn.deadline = False, ctx.now, ctx.now + least
    if outage > 1 or platform.down_at is not None:
        _delay(turn, min(outage, ctx.now - turn.asked_at))
        turn.deadline = max(turn.deadline, ctx.now + least)
        turn.warn_at = turn.warn_at and max(turn.warn_at, ctx.now + least / 2)


def refresh_clocks(table: Table, ctx: Context) -> None:
    for turn in table.hand.turns if table.hand and not table.paused else ():
        if not turn.by_computer:
            give_back_lost_time(table, ctx, turn)


def _wait_for_prompt(turn: Turn, now: float) -> None:
    """Give back the time so far. The clock starts when the next prompt arrives."""
    _ask_at(turn, now)
    turn.started = False


def _ask_at(turn: Turn, at: float) -> None:
    asked_at = max(at, turn.asked_at)
    _delay(turn, at - turn.asked_at)
    turn.asked_at = asked_at  # to the last bit, as a view knows a prompt by it


def _delay(turn: Turn, seconds: float) -> None:
    if seconds > 0:
        turn.asked_at += seconds
        turn.deadline += seconds
        turn.warn_at = turn.warn_at and turn.warn_at + seconds


def keep_out_of_quiet_hours(table: Table, ctx: Context, turn: Turn) -> None:
    """Move what falls in quiet hours to after them. Downtime can shift a turn into them."""

    def waking(at: float | None) -> float | None:
        if at is None:
            return None
        until = quiet_until(ctx.moment.to_wall(max(at, ctx.now)), turn.zone, turn.quiet)
        return None if until is None else ctx.moment.from_wall(until) + 1

    grace = min(length_of(table, turn.secret), _TIME_TO_WAKE_UP)
    if morning := waking(turn.ping_at):
        turn.ping_at, turn.deadline = morning, max(turn.deadline, morning + grace)
    if morning := waking(turn.deadline):
        turn.deadline = morning + grace
    turn.warn_at = waking(turn.warn_at) or turn.warn_at
    if turn.warn_at and turn.ping_at and turn.warn_at <= turn.ping_at + 60:
        turn.warn_at = None


def update_shown_deadlines(table: Table, ctx: Context) -> None:
    """Ignores the seconds by which the two clocks drift apart, which would cost an edit each."""
    for turn in table.hand.turns if table.hand else ():
        true = ctx.moment.to_wall(turn.deadline)
        if abs(true - turn.deadline_on) > (60 if table.slow else 2):
            turn.deadline_on = true


def _is_watching(table: Table, ctx: Context, seat: Seat) -> bool:
    """Away from a message that we keep up, a person sees only the answer to their own press."""
    idle = ctx.now - seat.active_at
    is_kept_up = ctx.chat(seat.player).reachable and not (table.slow and seat.moved_in_group)
    return idle < _STILL_WATCHING if is_kept_up else idle == 0


def _respect_the_persons_time(table: Table, ctx: Context, turn: Turn) -> None:
    preferences = ctx.chat(turn.player).preferences
    turn.zone, turn.quiet = preferences.zone, preferences.quiet
    if preferences.away_until > ctx.wall and not turn.secret:
        back = ctx.moment.from_wall(preferences.away_until)
        turn.deadline = max(turn.deadline, back + min(table.turn, _TIME_TO_UNPACK))
    is_watching = _is_watching(table, ctx, table.seat(turn.player))
    if quiet_until(ctx.wall, turn.zone, turn.quiet) and not is_watching:
        turn.ping_at = ctx.now
    keep_out_of_quiet_hours(table, ctx, turn)


def _set_warning(table: Table, ctx: Context, turn: Turn) -> None:
    span = turn.deadline - turn.asked_at
    if table.slow:
        if ctx.chat(turn.player).preferences.reminders:
            turn.warn_at = turn.asked_at + 0.8 * span
            keep_out_of_quiet_hours(table, ctx, turn)
    elif span >= _SHORTEST_WARNED_TURN - 0.01 and not turn.secret:
        turn.warn_at = turn.deadline - max(span / 5, min(15, span / 3))
