"""The messages that are kept up to date: a table's lobby, or its board and private hands."""

from collections.abc import Container

from bot.messages.board import Board
from bot.messages.draft import Draft
from bot.messages.hidden import to_hidden
from bot.messages.lobby import lobby
from bot.messages.outgoing import Outgoing, is_asleep
from bot.messages.slots import board_slot, hand_slot
from bot.store.outbox import Priority
from bot.tables.context import Context
from bot.tables.in_group import plays_in_group, prompting_boards, sees_group
from bot.tables.model import Seat, Table, Venue

_SMALL_TABLE = 4


def views(
    table: Table, ctx: Context, notified: Container[int], reposted: Container[int]
) -> list[Outgoing]:
    """The hands of those who are `notified` and the boards of `reposted` chats are posted anew."""

    def to_venue(venue: Venue, draft: Draft) -> Outgoing:
        return Outgoing(
            ctx.chat(venue.chat),
            draft._replace(silent=table.dealt > 0),
            venue.thread,
            board_slot(table),
            "post" if venue.chat in reposted else "update",
            priority=Priority.BOARD if table.hand and venue.chat not in reposted else Priority.NEWS,
        )

    if table.phase == "lobby" and not table.closed:
        return [to_venue(v, lobby(table, ctx, ctx.chat(v.chat))) for v in table.venues]
    if table.hand is None:
        return []
    board = Board(table, ctx)
    hands = [
        view
        for seat in table.people
        if table.is_playing(seat.player)
        for view in _hands(board, seat, seat.player in notified, seat.player in reposted)
    ]
    # A player's own message includes the board.
    venues = [venue for venue in table.venues if not table.is_playing(venue.chat)]
    boards = [to_venue(venue, board.public(ctx.chat(venue.chat))) for venue in venues]
    return hands + [_as_prompt(table, ctx, each) for each in boards]


def _as_prompt(table: Table, ctx: Context, board: Outgoing) -> Outgoing:
    """A board from which people play is their prompt."""
    if board.chat.id not in prompting_boards(table, ctx):
        return board
    is_new = any(turn.asked_at == ctx.now for turn in table.current.turns)
    priority = Priority.PROMPT if is_new else board.priority
    return board._replace(prompt=len(table.current.moves) + 1, priority=priority)


def _hands(board: Board, seat: Seat, is_rung: bool, is_asked_for: bool) -> list[Outgoing]:
    """A player's private message, and their hidden one if they play in the group."""
    table, ctx, person = board.table, board.ctx, board.ctx.chat(seat.player)
    turn = table.turn_of(seat.player) if seat.attends and not table.paused else None
    if turn and turn.asked_at == ctx.now:
        priority = Priority.PROMPT
    elif is_rung:
        priority = Priority.NEWS
    else:
        priority = Priority.REST if sees_group(table, ctx, seat) else Priority.BOARD
    is_in_group = plays_in_group(table, ctx, seat)
    is_beside_board = is_in_group and table.is_on_board  # which has first call on the allowance
    if is_beside_board and not is_rung:
        priority = max(priority, Priority.BOARD)
    in_full = not is_beside_board and (is_in_group or _follows_in_private(table, ctx, seat))
    draft = board.private(seat, in_full=in_full)
    urgency = min(priority, Priority.BOARD) if seat.active_at == ctx.now else priority
    if is_asked_for:
        urgency = min(urgency, Priority.NEWS)
    shown = [
        view._replace(prompt=seat.serial if turn else 0)
        for view in to_hidden(table, ctx, seat, draft, urgency)
    ]
    if is_in_group and not is_rung and (turn is None or turn.ping_at is not None):
        draft, turn, priority = board.elsewhere(seat), None, Priority.REST
    elif turn and turn.screen and (is_in_group or turn.is_screen_aside):
        draft = board.private(seat, composing=False)  # or each tap would cost an edit here too
    elif is_asked_for and not is_in_group:
        priority = min(priority, Priority.NEWS)
    silent = is_asleep(table, ctx, person) or not (turn or is_rung)
    private = Outgoing(
        person,
        draft._replace(silent=silent),
        slot=hand_slot(table),
        action="post" if is_rung else "update",
        prompt=seat.serial if turn else 0,
        priority=priority,
    )
    return [*shown, private] if person.reachable else shown


def _follows_in_private(table: Table, ctx: Context, seat: Seat) -> bool:
    """Showing each move to each player costs an edit apiece, too many at a large table."""
    group = ctx.chat(seat.chat)
    return len(table.current.players) <= _SMALL_TABLE or group.private or not group.reachable
