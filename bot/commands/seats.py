"""Taking and leaving seats, and starting hands."""

from dataclasses import replace

from bot.chat import Place, Press
from bot.commands import admins, inviting
from bot.commands.reply import Reply, ack, brief
from bot.commands.request import Interruption, Request
from bot.commands.table_number import read_table_number
from bot.manager.admission import is_let_in
from bot.manager.contacts import set_reachable
from bot.messages import actions, buttons
from bot.messages.draft import Draft
from bot.messages.refusals import explain
from bot.store import next_game
from bot.strings import _
from bot.tables.errors import Refused
from bot.tables.model import Table
from bot.tables.rematch import following
from bot.tables.setup import Setup
from bot.tables.surfaces import must_open_chat
from games.errors import Refusal
from games.text import excerpt, trim

_LEVELS = {"": "strong", "strong": "strong", "hard": "strong", "高手": "strong", "强": "strong",
           "easy": "easy", "新手": "easy", "简单": "easy"}  # fmt: skip


def open_table(request: Request, setup: Setup) -> Table:
    """Whoever asks again for a table that they have open and unused is shown that one."""
    prepare(request)
    admins.check_place(request)
    person, chat = request.person.id, request.chat.id
    wanted = setup.with_unit(request.work.ctx.policy.unit)
    for table in request.work.tables_of(request.chat):
        is_theirs = table.holder_in(chat) == person and request.venue in table.venues
        if is_theirs and Setup.like(table) == wanted:
            request.manager.show(table.id, board_in=chat)
            return table
    return request.manager.open(setup, person, request.venue, menu_of(request))


def menu_of(request: Request) -> str:
    """The pressed message, where it would stay in the chat and no answer can replace it."""
    event = request.event
    if isinstance(event, Press) and not (request.traits.answers_directly or event.ephemeral):
        return event.message
    return ""


def join(request: Request) -> Reply:
    if number := read_table_number(request.text):
        request.table_id, request.text = number, ""
    if trim(request.text):
        found = inviting.table_with_code(request, request.text)
        return found if isinstance(found, Reply) else sit_down(request, found)
    if request.table_id or not request.chat.private:
        table = request.table(lambda table: not table.is_seated(request.person.id))
        if table.venue_of(request.chat.id):
            return sit_down(request, table)
    raise Refusal(
        _("To join from here, send `/join CODE` with the code that `/invite` gave your friend.")
    )


def welcome(request: Request, reply: Reply, table: Table) -> Reply:
    is_sent_on = must_open_chat(table, request.work.ctx, request.person.id)
    return reply._replace(opens_chat=f"t{table.id}") if is_sent_on else reply


def addbot(request: Request) -> Reply:
    level = _LEVELS.get(trim(request.text))
    if level is None:
        raise Refusal(
            _("A computer is `easy` or `strong`, not `{given}`.", given=excerpt(request.text))
        )
    request.manager.add_computer(request.table().id, level)
    return ack(_("A computer has taken a seat."))


def deal(request: Request, after: int | None = None) -> Reply:
    person = request.person.id
    table = request.table(lambda table: table.is_seated(person) and not table.hand)
    try:
        request.manager.deal(table.id, person, after)
    except Refused as error:
        if error.reason != "too few players" or request.is_press:
            raise
        offer = buttons.command(_("Add computer"), "addbot", table.id)
        raise Interruption(Reply(Draft([explain(error, request.work.ctx)], [[offer]]))) from None
    return ack(_("Dealt."))


def next_hand(request: Request, button: actions.NextHand) -> Reply:
    return deal(request, button.after)


def leave(request: Request) -> Reply:
    table = request.table()
    request.manager.leave(table.id, request.person.id)
    return ack(_("You have left table #{table}.", table=table.id))


def opt_out(request: Request, _button: actions.OptOut) -> Reply:
    if request.table().dealt:
        raise Refusal(_("It has started. `/leave` gives up your seat."))
    return leave(request)


def take_seat_back(request: Request, _button: actions.TakeSeatBack) -> Reply:
    table = request.table()
    if not table.seat(request.person.id).stand_in:
        return brief(_("The seat is yours already."))
    request.manager.come_back(table.id, request.person.id)
    return ack(_("The seat is yours again."))


def rematch(request: Request, _button: actions.Rematch) -> Reply:
    """The first press opens the same table anew, and each later one takes a seat there."""
    old = request.named_table()
    if old is None:
        raise Refused("no rematch")
    prepare(request)
    there = where_they_sat(request, old)
    table = request.manager.rematch(old.id, request.person.id, there.venue)
    if table.id == following(old) or not table.is_seated(request.person.id):
        return sit_down(there if table.venue_of(there.chat.id) else request, table)
    admins.check_place(there)
    return welcome(request, ack(_("Table #{table} is open.", table=table.id)), table)


def where_they_sat(request: Request, old: Table) -> Request:
    """A rematch belongs in the group where they sat, even if they pressed its call in private."""
    person, work = request.person.id, request.work
    venue = old.venue_of(old.seat(person).chat) if old.is_seated(person) else None
    if not request.chat.private or venue is None or venue.private:
        return request
    group = work.chat(venue.chat)
    place = Place(group.platform, group.address, venue.thread)
    event = replace(request.event, place=place, server=group.contact.server)
    there = replace(request, event=event, chat=group)
    is_welcome = is_let_in(work, group) and not work.blocked([group.id])
    return there if is_welcome and group.is_open(venue.thread) and admins.allows(there) else request


def sit_down(request: Request, table: Table) -> Reply:
    person = request.person.id
    if not table.venue_of(request.chat.id):
        admins.check_place(request)
    if table.is_seated(person):
        brings_it_here = trim(request.text) and not request.chat.private and request.event.can_post
        request.manager.come_back(table.id, person, request.venue if brings_it_here else None)
        reply = brief(_("You have a seat at table #{table} already.", table=table.id))
    elif table.is_last_hand and not table.is_playing(person) and not request.chat.private:
        next_game.add(request.work.tx, request.chat.id, person, request.venue.thread)
        return brief(_("This is the last hand. I will call you when the next table opens here."))
    else:
        prepare(request)
        request.manager.join(table.id, person, request.venue)
        reply = ack(_("You have a seat at table #{table}.", table=table.id))
    return welcome(request, reply, table)


def prepare(request: Request) -> None:
    if request.event.must_be_mentioned:
        raise Refusal(
            _("I am not in this private thread. Mention me in a message here, then try again.")
        )
    if not request.event.can_post:
        raise Refusal(
            _(
                "I cannot post here. Ask an admin to let me view this channel, send messages "
                "and attach files, or use another channel."
            )
        )
    if not request.traits.user_opens_private_chat:
        # They may have opened their private chat since it refused us: try once for this table.
        set_reachable(request.work, request.person, True)
