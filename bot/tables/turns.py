"""How long a decision may take, and when its owner hears of it."""

from bot.messages.slots import hand_slot, warning_slot
from bot.store import outbox
from bot.tables.model import Seat, Table, Turn
from bot.tables.quiet import quiet_until
from bot.tables.work import OpenTable

COMPUTER_PAUSE = 1.5
DELIVERY_WAIT = 30  # the longest that a clock waits for its prompt to be delivered
_SHORTEST_CLAIM, _LONGEST_CLAIM = 12, 2 * 3600
_SHORTEST_WARNED_TURN = 3
_STILL_WATCHING = 8  # after this many seconds without a move, a turn gets a new message
_TIME_TO_WAKE_UP = 3600
_TIME_TO_UNPACK = 12 * 3600


def length_of(table: Table, secret: bool) -> float:
    if not secret:
        return table.turn
    return min(table.turn, max(_SHORTEST_CLAIM, table.turn // 12), _LONGEST_CLAIM)


def ask(opened: OpenTable, seat: Seat, secret: bool, following: Turn | None = None) -> None:
    """Put a seat on turn. A decision `following` its own move shares that one's time."""
    seat.serial += 1
    now = opened.work.now
    turn = Turn(seat.player, seat.serial, now, now, secret=secret)
    opened.hand.turns.append(turn)
    wind_up(opened, turn, following)


def wind_up(opened: OpenTable, turn: Turn, following: Turn | None = None) -> None:
    """Start a turn's clock, or start it again."""
    table, work, seat = opened.table, opened.work, opened.table.seat(turn.player)
    turn.asked_at, turn.started, turn.by_computer = work.now, False, not seat.attends
    turn.warn_at, turn.ping_at, turn.waited = None, None, 0
    if turn.by_computer:
        pause = COMPUTER_PAUSE if work.policy.pacing and not seat.gone else 0
        turn.deadline = work.now + (pause / 2 if following else pause)
        return
    length = length_of(table, turn.secret)
    turn.deadline = work.now + length
    if following and not following.by_computer:
        turn.deadline = max(following.deadline, work.now + length / 4)
    if table.slow:
        _respect_the_persons_time(opened, turn)
    turn.deadline_on = work.moment.to_wall(turn.deadline)
    _set_warning(opened, turn)
    if not _is_watching(opened, seat) and turn.ping_at is None and not table.paused:
        opened.pinged.add(seat.player)


def end(opened: OpenTable, turn: Turn) -> None:
    opened.hand.turns.remove(turn)
    opened.pinged.discard(turn.player)
    withdraw_warning(opened, turn)


def withdraw_warning(opened: OpenTable, turn: Turn) -> None:
    if turn.warned:
        turn.warned = False
        slot = warning_slot(opened.table, turn.player)
        opened.work.post(opened.work.chat(turn.player), "", slot=slot, action="retract")


def start_from_delivery(opened: OpenTable, turn: Turn) -> None:
    """Give back the time that the prompt spent on its way. Done when the turn first falls due."""
    work, person = opened.work, opened.work.chat(turn.player)
    posted = outbox.posted(work.tx, person.id, hand_slot(opened.table))
    if not person.reachable:
        delay, turn.started = 0.0, True
    elif posted and posted.prompt >= turn.serial:
        delay, turn.started = posted.prompted_at - turn.asked_at, True
    else:
        delay = work.now - turn.asked_at
    delay = max(0, min(delay, DELIVERY_WAIT - turn.waited))
    turn.waited += delay
    turn.started |= turn.waited >= DELIVERY_WAIT
    turn.asked_at += delay
    turn.deadline += delay
    if turn.warn_at is not None:
        turn.warn_at += delay


def keep_out_of_quiet_hours(opened: OpenTable, turn: Turn) -> None:
    """Move what falls in quiet hours to after them. Downtime can shift a turn into them."""
    moment = opened.work.moment

    def waking(at: float | None) -> float | None:
        if at is None:
            return None
        until = quiet_until(moment.to_wall(max(at, moment.now)), turn.zone, turn.quiet)
        return None if until is None else moment.from_wall(until) + 1

    grace = min(length_of(opened.table, turn.secret), _TIME_TO_WAKE_UP)
    if morning := waking(turn.ping_at):
        turn.ping_at, turn.deadline = morning, max(turn.deadline, morning + grace)
    if morning := waking(turn.deadline):
        turn.deadline = morning + grace
    turn.warn_at = waking(turn.warn_at) or turn.warn_at
    if turn.warn_at and turn.ping_at and turn.warn_at <= turn.ping_at + 60:
        turn.warn_at = None


def shown_deadline(opened: OpenTable, turn: Turn) -> float:
    """The deadline in Unix time. It ignores the seconds by which the two clocks drift apart."""
    true = opened.work.moment.to_wall(turn.deadline)
    if abs(true - turn.deadline_on) > 60:
        turn.deadline_on = true
    return turn.deadline_on


def _is_watching(opened: OpenTable, seat: Seat) -> bool:
    """Without private messages, a person sees only the answer to their own press."""
    idle = opened.work.now - seat.active_at
    return idle < _STILL_WATCHING if opened.work.chat(seat.player).reachable else idle == 0


def _respect_the_persons_time(opened: OpenTable, turn: Turn) -> None:
    work = opened.work
    preferences = work.chat(turn.player).preferences
    turn.zone, turn.quiet = preferences.zone, preferences.quiet
    if preferences.away_until > work.wall and not turn.secret:
        back = work.moment.from_wall(preferences.away_until)
        turn.deadline = max(turn.deadline, back + min(opened.table.turn, _TIME_TO_UNPACK))
    is_watching = _is_watching(opened, opened.table.seat(turn.player))
    if quiet_until(work.wall, turn.zone, turn.quiet) and not is_watching:
        turn.ping_at = work.now
    keep_out_of_quiet_hours(opened, turn)


def _set_warning(opened: OpenTable, turn: Turn) -> None:
    span = turn.deadline - turn.asked_at
    if opened.table.slow:
        if opened.work.chat(turn.player).preferences.reminders:
            turn.warn_at = turn.asked_at + 0.8 * span
            keep_out_of_quiet_hours(opened, turn)
    elif span >= _SHORTEST_WARNED_TURN - 0.01 and not turn.secret:
        turn.warn_at = turn.deadline - max(span / 5, min(15, span / 3))
