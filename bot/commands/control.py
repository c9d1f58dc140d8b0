"""Ending, pausing and resuming a table, and removing a player."""

from bot.commands.reply import Reply, ack
from bot.commands.request import Request
from bot.messages.names import name_of
from bot.strings import _
from bot.tables import motions, seating, settling
from bot.tables.model import Seat
from bot.tables.work import OpenTable
from games.errors import Refusal
from games.text import LANGUAGES, Text, excerpt, fold, join, plain


def end(request: Request) -> Reply:
    when = fold(request.text)
    if when not in ("", "now", "void", "现在", "立即"):
        raise Refusal(
            _(
                "`/end` takes nothing, or `now` to void the hand, not `{given}`.",
                given=excerpt(when),
            )
        )
    opened = request.table()
    table = opened.table
    if when and table.hand:
        if lacking := motions.votes_lacking_to_void(opened, request.person.id):
            return _vote(request, opened, _("to void this hand and close"), "/end now", lacking)
        settling.close(opened)
        return ack(_("The table is closed."))
    if table.closing:
        raise Refusal(_("The table closes after this hand. `/end now` votes to void the hand."))
    if lacking := _lacking(request, opened, "end"):
        return _vote(request, opened, _("to close the table"), "/end", lacking)
    if table.hand is None:
        settling.close(opened)
        return ack(_("The table is closed."))
    table.closing = True
    opened.tell(_("The table closes after this hand. `/end now` votes to void the hand."))
    if table.paused:
        seating.resume(opened)
    return ack(_("Done."))


def pause(request: Request) -> Reply:
    opened = request.table()
    if opened.table.paused:
        raise Refusal(_("The table is paused. `/resume` starts it again."))
    if opened.table.closing:
        raise Refusal(_("The table closes after this hand. `/end now` votes to void the hand."))
    if opened.table.phase == "lobby":
        raise Refusal(_("No clock is running yet. `/deal` starts the game."))
    if lacking := _lacking(request, opened, "pause"):
        return _vote(request, opened, _("to pause"), "/pause", lacking)
    seating.pause(opened)
    opened.tell(_("⏸ Paused. `/resume` starts the clocks again."))
    return ack(_("Done."))


def resume(request: Request) -> Reply:
    opened = request.table(lambda table: bool(table.paused))
    table = opened.table
    if not table.paused:
        raise Refusal(_("The table is not paused."))
    if table.paused == "unattended":
        request.table_id = table.id
        seating.come_back(*request.seat())
        return ack(_("Done."))
    if lacking := _lacking(request, opened, "resume"):
        return _vote(request, opened, _("to resume"), "/resume", lacking)
    opened.tell(_("▶ The clocks are running again."))
    seating.resume(opened)
    return ack(_("Done."))


def kick(request: Request) -> Reply:
    opened = request.table()
    seat = _seat_named(request, opened)
    name = name_of(opened, seat.player)
    if not _can_be_removed(opened, seat):
        raise Refusal(
            _("{name} is playing. Remove them between hands, or once they miss a turn.", name=name)
        )
    if lacking := _lacking(request, opened, f"kick {seat.player}"):
        command = join(["/kick", name])
        return _vote(request, opened, _("to remove {name}", name=name), command, lacking)
    seating.stand_up(opened, seat.player, kicked=True)
    return ack(_("Done."))


def _lacking(request: Request, opened: OpenTable, motion: str) -> int:
    # An admin rules where the table was opened. Anybody is admin of a group of their own.
    is_admin = bool(request.event.is_admin) and opened.table.home == request.chat.id
    return motions.votes_lacking(opened, motion, request.person.id, is_admin)


def _vote(request: Request, opened: OpenTable, wish: Text, command: Text, lacking: int) -> Reply:
    opened.tell(
        _.plural(
            "{name} asks {wish}. It takes {n} more player to send `{command}`.",
            "{name} asks {wish}. It takes {n} more players to send `{command}`.",
            lacking,
            name=name_of(opened, request.person.id),
            wish=wish,
            command=command,
        )
    )
    return ack(_("Your vote is counted."))


def _can_be_removed(opened: OpenTable, seat: Seat) -> bool:
    return not opened.table.is_playing(seat.player) or not seat.attends or seat.misses > 0


def _seat_named(request: Request, opened: OpenTable) -> Seat:
    wanted, seats = _squeeze(request.text), opened.table.present
    spellings = [
        {_squeeze(plain(name_of(opened, seat.player), language)) for language in LANGUAGES}
        for seat in seats
    ]
    named = list(zip(seats, spellings, strict=True))
    if wanted:
        found = (
            [seat for seat, names in named if wanted in names]
            or [seat for place, seat in enumerate(seats, 1) if wanted == str(place)]
            or [seat for seat, names in named if any(wanted in name for name in names)]
        )
    else:
        found = [seat for seat in opened.table.people if seat.misses]
    if len(found) != 1:
        listed = [
            join([f"{place}.", name_of(opened, seat.player)]) for place, seat in enumerate(seats, 1)
        ]
        raise Refusal(
            _("Whom? Send `/kick` with a name or number: {players}", players=join(listed, " · "))
        )
    return found[0]


def _squeeze(name: str) -> str:
    return fold(name).replace(" ", "").lstrip("@🤖")
