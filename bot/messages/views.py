"""The messages that are kept up to date: a table's lobby, or its board and private hands."""

from collections.abc import Callable, Container
from typing import NamedTuple

from bot.messages import buttons
from bot.messages.board import Board
from bot.messages.draft import Draft
from bot.messages.hidden import to_hidden
from bot.messages.lobby import between_hands, lobby
from bot.messages.names import title
from bot.messages.outgoing import Outgoing, is_asleep
from bot.messages.slots import board_slot, hand_slot, shown_key
from bot.store.outbox import Priority
from bot.strings import _
from bot.tables.context import Context
from bot.tables.hand import Surface, Turn
from bot.tables.model import Table, Venue
from bot.tables.phases import Interlude
from bot.tables.profiles import Chat
from bot.tables.prompts import board_number
from bot.tables.seat import InGroup, Seat
from bot.tables.surfaces import IN_THE_GROUP, is_quiet, sees_group, surface_of

_SMALL_TABLE = 4


class Attention(NamedTuple):
    """Whose messages must be sent, whether or not they have changed."""

    asked: Container[int] = ()  # players who are owed a prompt
    notified: Container[int] = ()  # players whose private message is posted anew
    wanting: Container[int] = ()  # people who want to see their hand, and groups their board


def views(table: Table, ctx: Context, attention: Attention) -> list[Outgoing]:
    def to_venue(venue: Venue, draft: Draft) -> Outgoing:
        is_wanted = venue.chat in attention.wanting
        view = Outgoing(
            ctx.chat(venue.chat),
            draft._replace(silent=table.dealt > 0 or table.slow),
            venue.thread,
            board_slot(table),
            "post" if is_wanted else "update",
            priority=Priority.NEWS if table.in_lobby or is_wanted else Priority.BOARD,
        )
        if table.hand and not table.paused and venue.chat in table.hand.boards_behind:
            return view._replace(prompt=board_number(table), priority=Priority.PROMPT)
        return view

    def to_all(venues: list[Venue], write: Callable[[Chat], Draft]) -> list[Outgoing]:
        quiet = [v for v in venues if is_quiet(table, v) and v.chat not in attention.wanting]
        stale = [v for v in quiet if shown_key(v.chat, board_slot(table)) in table.shown]
        return [
            *(to_venue(v, write(ctx.chat(v.chat))) for v in venues if v not in quiet),
            *(to_venue(v, _on_the_page(table, ctx)) for v in stale),
        ]

    if table.in_lobby:
        return [to_venue(v, lobby(table, ctx, ctx.chat(v.chat))) for v in table.venues]
    if table.hand is None:
        is_due = isinstance(table.phase, Interlude) and table.phase.until > ctx.now
        venues = table.venues if is_due or table.paused == "asked" else []
        return to_all(venues, lambda _chat: between_hands(table, ctx))
    board = Board(table, ctx)
    hands = [view for seat in table.people_playing for view in _hands(board, seat, attention)]
    # A player's own message includes the board.
    venues = [venue for venue in table.venues if not table.is_playing(venue.chat)]
    return hands + to_all(venues, board.public)


def has_hand_in_chat(table: Table, seat: Seat) -> bool:
    """Somebody on the page has one only if it was sent before they went there."""
    return not seat.is_on_page or shown_key(seat.player, hand_slot(table)) in table.shown


def _on_the_page(table: Table, ctx: Context, person: int = 0) -> Draft:
    """It takes the place of a message that is no longer kept up."""
    note = _("Play goes on at the table's page. It comes back here when you leave that.")
    return Draft([title(table), note], [buttons.open_table(table, ctx, person)], silent=True)


def _hands(board: Board, seat: Seat, attention: Attention) -> list[Outgoing]:
    """A player's hidden message, if they have one, and their private one."""
    table, ctx, person = board.table, board.ctx, board.ctx.chat(seat.player)
    turn = table.turn_of(seat.player) if seat.attends and not table.paused else None
    surface, is_notified = surface_of(table, ctx, seat), seat.player in attention.notified
    if surface == "page":
        if not has_hand_in_chat(table, seat):
            return []
        note = _on_the_page(table, ctx, seat.player)
        return [Outgoing(person, note, "", hand_slot(table), "update", priority=Priority.REST)]
    if not (person.reachable or seat.hidden):
        return []
    in_full = surface == "hidden" or (surface != "board" and _follows_in_private(table, ctx, seat))
    draft = board.private(seat, in_full=in_full)
    hidden = to_hidden(table, ctx, seat, draft, _priority(board, seat, attention, "hidden"))
    if not table.is_on_board:
        hidden = [_as_prompt(view, turn, attention) for view in hidden]
    if not person.reachable:
        return hidden
    if surface in IN_THE_GROUP and not is_notified:
        draft, turn = board.elsewhere(seat), None
    elif turn and turn.screen and isinstance(seat.where, InGroup):
        draft = board.private(seat, composing=False)  # or each tap would cost an edit here too
    private = Outgoing(
        person,
        draft._replace(silent=is_asleep(table, ctx, person) or not (turn or is_notified)),
        slot=hand_slot(table),
        action="post" if is_notified else "update",
        priority=_priority(board, seat, attention, "private"),
    )
    return [*hidden, _as_prompt(private, turn, attention)]


def _as_prompt(view: Outgoing, turn: Turn | None, attention: Attention) -> Outgoing:
    """With the turn's number, it inherits the urgency of a prompt that it replaces in the queue."""
    if turn is None:
        return view
    is_owed = turn.player in attention.asked or "prompt" in turn.clock.stops
    return view._replace(prompt=turn.serial, priority=Priority.PROMPT if is_owed else view.priority)


def _priority(board: Board, seat: Seat, attention: Attention, message: Surface) -> Priority:
    """Of a hand that is no prompt."""
    table, ctx = board.table, board.ctx
    is_read = message == "hidden" or surface_of(table, ctx, seat) not in IN_THE_GROUP
    if seat.player in attention.notified or (is_read and seat.player in attention.wanting):
        return Priority.NEWS
    has_just_pressed = message == "hidden" and seat.player == ctx.sender
    return Priority.BOARD if has_just_pressed or not sees_group(table, ctx, seat) else Priority.REST


def _follows_in_private(table: Table, ctx: Context, seat: Seat) -> bool:
    """Showing each move to each player costs an edit apiece, too many at a large table."""
    group = ctx.chat(seat.chat)
    return len(table.current.players) <= _SMALL_TABLE or group.private or not group.reachable
