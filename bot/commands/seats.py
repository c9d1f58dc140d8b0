"""Taking and leaving seats, and starting hands."""

from bot.commands import inviting
from bot.commands.reply import Reply, ack, brief
from bot.commands.request import Interruption, Request, number
from bot.messages import keys
from bot.messages.draft import Draft
from bot.messages.names import name_of
from bot.store import chats
from bot.strings import _
from bot.tables import play, seating
from bot.tables.model import Table
from bot.tables.setup import Setup
from bot.tables.work import OpenTable
from games.errors import Refusal
from games.text import excerpt, fold

_LEVELS = {"": "strong", "strong": "strong", "hard": "strong", "高手": "strong", "强": "strong",
           "easy": "easy", "新手": "easy", "简单": "easy"}  # fmt: skip


def open_table(request: Request, setup: Setup) -> OpenTable:
    _prepare(request)
    return request.touch(seating.open_table(request.work, setup, request.person, request.venue))


def join(request: Request) -> Reply:
    if request.text:
        opened = inviting.table_with_code(request, request.text)
        return opened if isinstance(opened, Reply) else sit_down(request, opened)
    if request.table_id or not request.chat.private:
        opened = request.table(lambda table: not table.is_seated(request.person.id))
        if opened.table.venue_of(request.chat.id):
            return sit_down(request, opened)
    raise Refusal(
        _("To join from here, send `/join CODE` with the code that `/invite` gave your friend.")
    )


def sit_down(request: Request, opened: OpenTable) -> Reply:
    table, person = opened.table, request.person
    if table.is_seated(person.id):
        seating.come_back(opened, table.seat(person.id))
        if request.text and not request.chat.private and request.event.can_post:
            seating.bring_to(opened, request.venue)
            table.seat(person.id).chat = request.chat.id
        return welcome(
            brief(_("You have a seat at table #{table} already.", table=table.id)), table
        )
    if table.closing:
        raise Refusal(_("This table closes after this hand. `/play` opens another."))
    _prepare(request)
    seating.sit(request.touch(opened), person, request.venue)
    if table.is_playing(person.id):
        opened.tell(_("{name} is back.", name=name_of(opened, person.id)))
    elif table.phase != "lobby":
        opened.tell(_("{name} joins from the next hand.", name=name_of(opened, person.id)))
    return welcome(ack(_("You have a seat at table #{table}.", table=table.id)), table)


def welcome(reply: Reply, table: Table) -> Reply:
    return reply._replace(opens_chat=f"t{table.id}")


def addbot(request: Request) -> Reply:
    level = _LEVELS.get(fold(request.text))
    if level is None:
        raise Refusal(
            _("A computer is `easy` or `strong`, not `{given}`.", given=excerpt(request.text))
        )
    opened, _seat = request.seat()
    seating.seat_computer(opened, level)
    if opened.table.phase != "lobby":
        opened.tell(_("A computer joins from the next hand."))
    return ack(_("A computer has taken a seat."))


def deal(request: Request) -> Reply:
    person = request.person.id
    opened, seat = request.seat(lambda table: table.is_seated(person) and not table.hand)
    table = opened.table
    if table.hand:
        raise Refusal(_("A hand is under way. `/hand` shows your cards."))
    if table.paused == "asked":
        raise Refusal(_("The table is paused. `/resume` starts it again."))
    if len(table.present) not in opened.game.seats:
        advice = _(
            "This game needs {least} players. Wait for friends, or add a computer.",
            least=opened.game.seats[0],
        )
        offer = keys.command(_("Add computer"), "addbot", table.id)
        reply = brief(advice) if request.is_press else Reply(Draft([advice], [[offer]]))
        raise Interruption(reply)
    seating.come_back(opened, seat)
    seat.active_at = request.work.now
    play.deal(opened)
    return ack(_("Dealt."))


def next_hand(request: Request, table_id: str, after: str) -> Reply:
    request.table_id = number(table_id)
    table = request.seat()[0].table
    if table.dealt != number(after):
        raise Refusal(_("The next hand has been dealt already."))
    return deal(request)


def leave(request: Request) -> Reply:
    opened, seat = request.seat()
    seating.stand_up(opened, seat.player)
    return ack(_("You have left table #{table}.", table=opened.table.id))


def take_seat_back(request: Request, table_id: str) -> Reply:
    request.table_id = number(table_id)
    opened, seat = request.seat()
    if not seat.stand_in:
        return brief(_("The seat is yours already."))
    seating.come_back(opened, seat)
    return ack(_("The seat is yours again."))


def rematch(request: Request, table_id: str) -> Reply:
    """The first press opens the same table anew, and each later one takes a seat there."""
    request.table_id = number(table_id)
    known = request.past_table(lambda table: True)
    old = request.work.open(known.id) if known and known.closed else None
    if old is None:
        raise Refusal(_("That table cannot be opened again. `/play` opens a new one."))
    new = request.work.open(old.table.rematch) if old.table.rematch else None
    if new and not new.table.closed:
        return sit_down(request, new)
    new = open_table(request, Setup.like(old.table))
    old.table.rematch = new.table.id
    for seat in old.table.present:
        if not seat.is_person and len(new.table.present) < new.game.seats[-1]:
            seating.seat_computer(new, seat.level)
    return welcome(ack(_("Table #{table} is open.", table=new.table.id)), new.table)


def _prepare(request: Request) -> None:
    if not request.event.can_post:
        raise Refusal(
            _(
                "I cannot post here. Ask an admin to let me view this channel, send messages "
                "and attach files, or use another channel."
            )
        )
    person = request.person
    if not person.reachable and not request.traits.user_opens_private_chat:
        person.reachable = True  # they may have opened their DMs since: try once for this table
        chats.save_contact(request.work.tx, person)
