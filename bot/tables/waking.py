"""What happens to a table when its time comes."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from bot.messages import reminders
from bot.messages.draft import Draft
from bot.store import tables
from bot.strings import _
from bot.tables import play, seating, settling, turns
from bot.tables.model import Turn
from bot.tables.work import OpenTable, Work

MISSES_BEFORE_STAND_IN = 2
_TIME_TO_THINK = 5  # if no move has come by then, its worker is taken to have died
_RETRY_BROKEN = 3600


class Thought(NamedTuple):
    """A computer's decision, to be made outside the transaction."""

    table_id: int
    player: int
    serial: int
    decide: Callable[[], str]


def wake(work: Work, table_id: int) -> list[Thought]:
    opened = work.open(table_id, wait=False)
    if opened is None or (wake_at := opened.table.wake_at()) is None or wake_at > work.now:
        return []
    table = opened.table
    if table.hand and table.paused:
        # Waiting out a pause must not dodge a forfeit, so the clocks finish the hand.
        table.closing = True
        opened.tell(_("The pause has run out. The table closes after this hand."))
        seating.resume(opened)
    elif table.paused or table.phase == "lobby":
        settling.abandon(opened)
    elif table.hand is None:
        (play.deal if settling.can_go_on(table) else settling.hold)(opened)
    elif table.hand.held_until is not None:
        table.hand.held_until = None
        play.advance(opened)
    else:
        return _attend_to_turns(opened)
    return []


def conclude(work: Work, thought: Thought, move: str) -> None:
    """Make a computer's move, unless the table has gone on without it."""
    opened = work.open(thought.table_id)
    turn = opened and opened.table.turn_of(thought.player)
    if opened and turn and turn.serial == thought.serial and turn.by_computer:
        if move in opened.legal(turn.player):
            play.make_move(opened, turn.player, move)
        else:
            turn.deadline = work.now


def set_aside(work: Work, table_id: int) -> None:
    """Keep a table that cannot be played out of the way, untouched, and try it again later."""
    stored = tables.lock(work.tx, table_id)
    if stored is None or stored.status == "closed":
        return
    tables.save(work.tx, stored, "aside", work.now + _RETRY_BROKEN, stored.document)
    if stored.status == "open":
        news = _(
            "Table #{table} cannot be loaded and has been set aside. Its finished hands still "
            "count. `/play` opens a new one.",
            table=table_id,
        )
        for chat_id in tables.members(work.tx, table_id):
            work.post(work.chat(chat_id), Draft([news], silent=True))


def _attend_to_turns(opened: OpenTable) -> list[Thought]:
    thoughts, now = [], opened.work.now
    for turn in list(opened.hand.turns):
        if opened.table.turn_of(turn.player) is not turn:
            continue  # an earlier timeout has decided it
        if not turn.by_computer:
            _attend_to_person(opened, turn)
        elif turn.deadline <= now:
            turn.deadline = now + _TIME_TO_THINK
            level, view = opened.table.seat(turn.player).level, opened.view(turn.player)
            legal, dice = opened.legal(turn.player), opened.work.dice()
            decide = partial(play.computer_move, opened.game, level, view, legal, dice)
            thoughts.append(Thought(opened.table.id, turn.player, turn.serial, decide))
    return thoughts


def _attend_to_person(opened: OpenTable, turn: Turn) -> None:
    now = opened.work.now
    if not turn.started and min(turn.deadline, turn.warn_at or turn.deadline) <= now:
        turns.start_from_delivery(opened, turn)
    if turn.quiet:
        turns.keep_out_of_quiet_hours(opened, turn)
    if turn.deadline <= now:
        _time_out(opened, turn)
    elif turn.ping_at is not None and turn.ping_at <= now:
        turn.ping_at = None
        opened.pinged.add(turn.player)
    elif turn.warn_at is not None and turn.warn_at <= now:
        reminders.remind(opened, turn)


def _time_out(opened: OpenTable, turn: Turn) -> None:
    seat, move = opened.table.seat(turn.player), play.default_move(opened, turn.player)
    if not turn.secret:  # counting or telling of a missed secret decision would betray it
        seat.misses += 1
        opened.hand.timeouts.append([len(opened.view(None).events), turn.player])
    needs_stand_in = seat.misses >= MISSES_BEFORE_STAND_IN and not turn.secret
    if needs_stand_in:
        seating.stand_in_for(opened, seat)
    play.make_move(opened, turn.player, move, timed_out=not turn.secret)
    if needs_stand_in:
        opened.pinged.add(turn.player)
