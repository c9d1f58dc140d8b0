"""Where a seat is prompted: on the page, in the group, in private, or by a call in public."""

from collections.abc import Iterator

from bot.tables.context import Context
from bot.tables.events import Events, HiddenDropped, Notified
from bot.tables.hand import Surface, Turn
from bot.tables.model import Table, Venue
from bot.tables.seat import InGroup, InPrivate, OnPage, Seat, Where

IN_THE_GROUP = ("board", "hidden")


def surface_of(table: Table, ctx: Context, seat: Seat) -> Surface:
    """The first that works. The clock, the views and the calls all go by it."""
    turn = table.turn_of(seat.player)
    passed_over = turn.passed_over if turn else ()
    working = [each for each in _open_to(table, ctx, seat) if each not in passed_over]
    if turn and turn.surface == "private" and "private" in working and "page" not in working:
        return "private"  # a prompt is not taken back, as the hidden one may never show
    if turn and turn.secret and "call" in working:
        working.remove("call")  # it would betray the decision
    return working[0] if working else "nowhere"


def sees_group(table: Table, ctx: Context, seat: Seat) -> bool:
    """Whether a player has a live table's board and settlements before them, in a group."""
    venue = table.venue_of(seat.chat)
    is_open = venue and not venue.private and ctx.chat(venue.chat).is_open(venue.thread)
    return bool(is_open) and not table.slow


def is_quiet(table: Table, venue: Venue) -> bool:
    """Whether all who play from this chat are on the page. No secret decision bears on it."""
    there = [seat.is_on_page for seat in table.people if seat.chat == venue.chat]
    return bool(there) and all(there)


def must_open_chat(table: Table, ctx: Context, player: int) -> bool:
    """Whether they have yet to open a private chat that the bot cannot, and need it to play."""
    person = ctx.chat(player)
    plays_without = table.is_on_board or (person.contact.sees_hidden and not table.slow)
    plays_without |= table.is_seated(player) and table.seat(player).is_on_page
    return bool(ctx.links.get(person.platform)) and not (person.reachable or plays_without)


def prompting_boards(table: Table, ctx: Context) -> list[int]:
    """The groups whose boards must show a move before the next turn starts."""
    seats = map(table.seat, table.current.players if table.is_on_board else ())
    in_chats = [seat for seat in seats if seat.attends and not seat.is_on_page]
    return sorted({seat.chat for seat in in_chats if sees_group(table, ctx, seat)})


def follow(seat: Seat, where: Where) -> Events:
    """The game goes on where the player has just acted. Each press may bring a newer handle."""
    old, seat.where = seat.hidden, where
    return [HiddenDropped(seat.player, old)] if old and not seat.hidden else []


def follow_press(seat: Seat, turn: Turn | None, where: Where) -> Events:
    """A secret one takes nobody to or from the page, as their group's board would show that."""
    is_telling = turn and turn.secret and seat.is_on_page != isinstance(where, OnPage)
    return [] if is_telling else follow(seat, where)


def open_hidden(ctx: Context, seat: Seat, hidden: str, *, is_new: bool) -> Events:
    """The player now reads this hidden message. A new one takes the place of the old."""
    old, seat.where, seat.active_at = seat.hidden, InGroup(hidden), ctx.now
    return [HiddenDropped(seat.player, old)] if old and is_new else []


def try_private(table: Table, player: int) -> Events:
    """Their hand is posted anew, even if their private chat has refused this turn's prompt."""
    if turn := table.turn_of(player):
        turn.passed_over = [surface for surface in turn.passed_over if surface != "private"]
    return [Notified(player)]


def go_private(table: Table, seat: Seat) -> Events:
    return try_private(table, seat.player) + follow(seat, InPrivate())


def lose_hidden(table: Table, seat: Seat, hidden: str) -> Events:
    """It may never have shown the turn, so the next prompt counts as the first."""
    if hidden != seat.hidden:  # they have another by now
        return []
    seat.where, turn = InPrivate(), table.turn_of(seat.player)
    if turn and turn.surface == "hidden":
        turn.due_on = None
    return [Notified(seat.player)]


def _open_to(table: Table, ctx: Context, seat: Seat) -> Iterator[Surface]:
    """Whoever plays in the group is called there, and anybody else only as a last resort."""
    takes_private = ctx.chat(seat.player).is_open("")
    in_group: list[Surface] = []
    if seat.is_on_page:
        yield "page"
    elif sees_group(table, ctx, seat):
        if table.is_on_board and not (takes_private and isinstance(seat.where, InPrivate)):
            in_group = ["board", "call"]
        elif seat.hidden:
            in_group = ["hidden", "call"]
    yield from in_group
    if takes_private:
        yield "private"
    venue = table.venue_of(seat.chat)
    if not in_group and venue and not venue.private and ctx.chat(venue.chat).is_open(venue.thread):
        yield "call"
