"""Asks a player on one surface after another. Their clock starts when a prompt has arrived."""

from collections.abc import Container
from typing import Literal, NamedTuple

from bot.tables import allowances, quiet_turns
from bot.tables.context import Context
from bot.tables.events import Asked, Events, Notified
from bot.tables.hand import Surface, Turn
from bot.tables.model import Table
from bot.tables.seat import InGroup, Seat
from bot.tables.surfaces import IN_THE_GROUP, prompting_boards, surface_of

NO_WORD = 15 * 60  # delivery gives a message up sooner, so by then its receipt has been lost
_STILL_WATCHING = 8  # after this many seconds without a move, a turn gets a new message
_LATE: dict[Surface | None, float] = {"hidden": 1.5, "page": 3}  # then the next surface is tried
_FIRST_SECONDS = 15  # of a turn in the group, before its player is called
_TIME_TO_READ_THE_BOARD = 3  # before a computer answers what it shows


class Receipt(NamedTuple):
    """What became of a prompt. One that is only `sent` may never have been shown."""

    surface: Surface
    owner: int  # the player, or the group of a board
    number: int  # the decision's serial, or the `board_number`
    outcome: Literal["shown", "sent", "refused"]


def board_number(table: Table) -> int:
    """It grows with each decision that is asked for."""
    return sum(table.seat(player).serial for player in table.current.players)


def review(table: Table, ctx: Context) -> Events:
    """Ask again whoever's surface has failed, opened or been left."""
    if table.hand is None or table.paused:
        return []
    _await_boards(table, ctx, prompting_boards(table, ctx))
    return [event for turn in table.turns for event in follow(table, ctx, turn)]


def follow(table: Table, ctx: Context, turn: Turn) -> Events:
    """Ask the player on their surface, unless that is where they have been asked."""
    seat = table.seat(turn.player)
    if not seat.attends or (surface := surface_of(table, ctx, seat)) == turn.surface:
        return []
    return _ask_on(table, ctx, turn, surface)


def _ask_on(table: Table, ctx: Context, turn: Turn, surface: Surface) -> Events:
    seat, clock = table.seat(turn.player), turn.clock
    if surface == "board":
        table.current.boards_behind = sorted({*table.current.boards_behind, seat.chat})
    if surface in IN_THE_GROUP:
        first_seconds = min(_FIRST_SECONDS, allowances.time_for(table, turn.player) / 3)
        clock.alarms.setdefault("ring", clock.used_by(ctx.now) + first_seconds)
    elif not table.slow and "plan" not in clock.alarms:
        clock.alarms.pop("ring", None)
    is_seen = surface == "page" or is_watching(table, ctx, seat, turn)
    rings = "ring" not in clock.alarms and not is_seen
    if surface == "call" and ctx.chat(seat.player).is_open(""):
        rings = False  # the call does, and the private chat has the turn without a sound
    turn.surface = surface
    if "prompt" in clock.stops and "outage" not in clock.stops:
        await_word(ctx, turn)
    is_called = surface == "call" and table.current.part(seat.player).is_called
    if surface == "nowhere" or (is_called and not rings):  # no message is on its way
        _start(ctx, turn)
    return [Asked(seat.player), *([Notified(seat.player)] if rings else [])]


def await_word(ctx: Context, turn: Turn) -> None:
    """For so long only: of the turn's prompt, or else of the check of its platform."""
    surface = turn.surface if "prompt" in turn.clock.stops else None
    turn.alarms["late"] = ctx.now + _LATE.get(surface, NO_WORD)


def is_watching(table: Table, ctx: Context, seat: Seat, turn: Turn) -> bool:
    """Away from a message that we keep up, a person sees only the answer to their own press."""
    is_kept_up = ctx.chat(seat.player).reachable and not (
        table.slow and isinstance(seat.where, InGroup)
    )
    is_recent = turn.surface is None and ctx.now - seat.active_at < _STILL_WATCHING
    return seat.player == ctx.sender or (is_kept_up and is_recent)


def ring(table: Table, ctx: Context, turn: Turn) -> Events:
    """A turn that has gone unanswered in the group moves on to the next surface."""
    if turn.surface in IN_THE_GROUP:
        turn.passed_over.append(turn.surface)
    asked = follow(table, ctx, turn)
    return asked if asked and turn.surface == "call" else [*asked, Notified(turn.player)]


def give_up_waiting(table: Table, ctx: Context, turn: Turn) -> Events:
    if turn.surface == "page":
        turn.passed_over.append("page")
    elif turn.surface == "hidden" and ctx.chat(turn.player).is_open(""):
        turn.passed_over.append("hidden")
        if "private" not in turn.passed_over:  # a call would be held up in the group as well
            return _ask_on(table, ctx, turn, "private")
    elif turn.surface == "hidden" and ctx.wall - turn.asked_on < NO_WORD:
        turn.alarms["late"] = ctx.now + NO_WORD
        return []
    else:
        turn.surface = None
    return follow(table, ctx, turn)


def receive(table: Table, ctx: Context, receipt: Receipt) -> None:
    """What must be told of it is left to an alarm, so that delivery never waits for that."""
    if table.hand is None or table.paused:
        return
    if receipt.surface != "board":
        owed = [t for t in table.turns if (t.player, t.serial) == (receipt.owner, receipt.number)]
    elif receipt.number == board_number(table):
        _await_boards(table, ctx, set(table.hand.boards_behind) - {receipt.owner})
        there = [t for t in table.turns if table.seat(t.player).chat == receipt.owner]
        owed = [turn for turn in there if turn.surface == "board"]
    else:
        return
    for turn in owed:
        if receipt.outcome == "refused":
            if turn.surface == receipt.surface:
                turn.passed_over.append(receipt.surface)
                turn.alarms["review"] = ctx.now
            continue
        _start(ctx, turn)
        if receipt.surface == "call" and "hidden" in turn.passed_over:
            _renew(table, ctx, turn)
        elif receipt.outcome == "shown" and turn.due_on is None:
            _renew(table, ctx, turn)
            turn.due_on = ctx.moment.to_wall(turn.deadline(ctx.now))
        if allowances.shows_wrong_deadline(table, ctx, turn):
            turn.alarms["review"] = ctx.now


def _start(ctx: Context, turn: Turn) -> None:
    if "prompt" in turn.clock.stops:
        turn.clock.start("prompt", ctx.now)
        turn.alarms.pop("late", None)


def _renew(table: Table, ctx: Context, turn: Turn) -> None:
    """Time that ran before the player had a prompt for certain is given back, once."""
    if turn.clock.used_by(ctx.now) > 0 and not turn.is_renewed:
        turn.is_renewed = True
        turn.clock.reset(ctx.now)
        allowances.set_warning(table, ctx, turn)
        quiet_turns.keep_quiet(table, ctx, turn)


def _await_boards(table: Table, ctx: Context, groups: Container[int]) -> None:
    """And no others. A computer waits until people have seen what it answers, and could step in."""
    hand = table.current
    hand.boards_behind = [group for group in hand.boards_behind if group in groups]
    for turn in hand.turns if table.is_on_board and not hand.boards_behind else ():
        if turn.alarms.get("think", 0) > ctx.now + _TIME_TO_READ_THE_BOARD:
            turn.alarms["think"] = ctx.now + _TIME_TO_READ_THE_BOARD
