"""Playing inside the group, from a hidden message or the board, and going back to private."""

from bot.tables.context import Context
from bot.tables.events import Events, HiddenDropped, Notified
from bot.tables.model import Seat, Table


def sees_group(table: Table, ctx: Context, seat: Seat) -> bool:
    """Whether a player has a live table's board and settlements before them, in a group."""
    venue = table.venue_of(seat.chat)
    is_open = venue and not venue.private and ctx.chat(venue.chat).is_open(venue.thread)
    return bool(is_open) and not table.slow


def plays_in_group(table: Table, ctx: Context, seat: Seat) -> bool:
    return (bool(seat.hidden) and sees_group(table, ctx, seat)) or plays_on_board(table, ctx, seat)


def plays_on_board(table: Table, ctx: Context, seat: Seat) -> bool:
    if not table.is_on_board or not sees_group(table, ctx, seat):
        return False
    return not (seat.left_board and ctx.chat(seat.player).reachable)


def prompting_boards(table: Table, ctx: Context) -> list[int]:
    """The groups whose boards must show a move before the next turn starts."""
    seats = map(table.seat, table.current.players if table.is_on_board else ())
    return sorted({seat.chat for seat in seats if seat.attends and sees_group(table, ctx, seat)})


def enter(table: Table, ctx: Context, seat: Seat, hidden: str, *, is_new: bool) -> Events:
    """The player now reads this hidden message. A new one takes the place of the old."""
    old, seat.hidden, seat.active_at = seat.hidden, hidden, ctx.now
    seat.left_board = False
    # Not only once one has failed: when a message fails depends on who decides in secret.
    table.offers_peek = True
    return [HiddenDropped(seat.player, old)] if old and is_new else []


def follow(seat: Seat, hidden: str) -> Events:
    """The game goes on where the player is: in this hidden message, or with '' in private."""
    old, seat.hidden, seat.left_board = seat.hidden, hidden, not hidden
    return [HiddenDropped(seat.player, old)] if old and not hidden else []


def leave(table: Table, seat: Seat, failed: str | None) -> Events:
    """The cards go to the private chat again. `failed` is a handle, or '' if none could be had."""
    if failed and failed != seat.hidden:  # they have another by now
        return []
    table.offers_peek |= failed == ""
    if (seat.hidden or table.is_on_board) and (turn := table.turn_of(seat.player)):
        turn.ping_at = None
    dropped = follow(seat, "")
    return [Notified(seat.player), *([] if failed else dropped)]
