"""Who may see which table: by a key, a Mini App's word, an invitation or a guest's own key."""

from typing import NamedTuple

from bot.chat import GUESTS, PAGE
from bot.commands import door
from bot.commands.inviting import invited_to
from bot.manager.table_manager import TableManager
from bot.manager.unit_of_work import UnitOfWork
from bot.messages.draft import bold
from bot.messages.names import clean_name, names_at
from bot.messages.refusals import explain
from bot.page import guests
from bot.page.protocol import Door, Enter
from bot.page.reader import Reader
from bot.page.viewer import Viewer, as_event
from bot.store import access, chats
from bot.strings import _
from bot.tables import keys
from bot.tables.errors import Refused
from bot.tables.model import Table, Venue
from bot.tables.profiles import Person
from bot.tables.rematch import following
from games.scripts import language_for
from games.text import Text, join

NO_WAY_IN = _("Press **Open the table** in your chat, or ask a friend for an invitation.")
_OUT_OF_DATE = _("This link no longer works.")
_NO_GUESTS = _("Whoever runs this bot takes no guests.")


class Account(NamedTuple):
    """A person for whom their platform has vouched."""

    platform: str
    user: str


class Entry(NamedTuple):
    viewer: Viewer
    guest_key: str = ""  # for the browser to keep


class Shut(Exception):
    """The page is shown this door."""

    def __init__(
        self, locale: str, *lines: Text, button: Text = "", name: str = "", error: Text = ""
    ) -> None:
        reader = Reader(language_for(locale))
        self.door = Door(reader.lines(lines), reader.words(button), name, reader.words(error))


def enter(work: UnitOfWork, asked: Enter, account: Account | None) -> Entry:
    guest_key = asked.key if "." in asked.key else asked.guest
    if guest := guests.with_key(work, guest_key):
        chats.lock_person(work.tx, guest.platform, guest.address)
        guests.meet(work, guest, asked.locale)
    kept = guest_key if guest else ""
    if viewer := _by_key(work, asked, account, guest):
        return Entry(viewer)
    if asked.code:
        return _by_invitation(work, asked, guest, kept)
    if guest:
        theirs = work.tables_of(guest)
        return Entry(_as_guest(asked, guest, theirs[0].id if len(theirs) == 1 else 0), kept)
    if work.namespace:  # it is served to one room
        guest, kept = _named(work, asked, None, "", [bold(_("Paizhuo"))], _("Come in"))
        return Entry(_as_guest(asked, guest), kept)
    raise Shut(asked.locale, _OUT_OF_DATE if asked.key else "", NO_WAY_IN)


def review(work: UnitOfWork, viewer: Viewer) -> tuple[Viewer, Table | None]:
    """Where the viewer belongs now, if anywhere."""
    table = work.lock(viewer.table) if viewer.table else None
    while table and (later := _next_table(work, table, viewer)):
        table = later
    is_seated = table is not None and table.is_seated(viewer.person)
    if viewer.is_guest and not is_seated:
        table = None
    elif table is None:
        raise Shut(viewer.locale, _OUT_OF_DATE, NO_WAY_IN)
    chat = table.seat(viewer.person).chat if table and is_seated else viewer.chat
    viewer = viewer._replace(table=table.id if table else 0, chat=chat, is_seated=is_seated)
    if reason := reason_against(work, viewer, table):
        raise Shut(viewer.locale, reason)
    return viewer, table


def reason_against(work: UnitOfWork, viewer: Viewer, table: Table | None) -> Text | None:
    """A page is turned away as its person would be in their chat."""
    if viewer.person and not work.chat(viewer.person).platform:
        return _("You have been erased.")
    event = as_event(work, viewer, work.chat(viewer.chat or (table.home if table else 0)))
    standing = door.standing_of(work, event)
    if viewer.person and work.chat(viewer.person).platform != event.place.platform:
        standing = standing._replace(person_is_blocked=bool(work.blocked([viewer.person])))
    return door.reason_against(work, event, standing)


def _next_table(work: UnitOfWork, table: Table, viewer: Viewer) -> Table | None:
    later = work.lock(following(table)) if following(table) else None
    there = viewer._replace(is_seated=table.is_seated(viewer.person))
    return later if later and there.goes_on_to(later) else None


def _by_key(
    work: UnitOfWork, asked: Enter, account: Account | None, guest: Person | None
) -> Viewer | None:
    key = keys.read(asked.key)
    table = work.lock(key.table) if key else None
    if not (key and table and keys.opens(asked.key, table, work.ctx)):
        return None
    if table.restores.generation != work.worker.generation:  # it has yet to take a new secret
        return None
    if guest and key.person == guest.id:
        return _as_guest(asked, guest, table.id)
    if key.person or account is None:
        return Viewer(asked.locale, table.id, key.person, key.chat)
    known = chats.find(work.tx, *account, private=True)
    return Viewer(asked.locale, table.id, known.id if known else 0)


def _by_invitation(work: UnitOfWork, asked: Enter, guest: Person | None, kept: str) -> Entry:
    if (table := invited_to(work, asked.code)) is None:
        if guest and work.tables_of(guest):  # yesterday's link still leads to yesterday's seat
            return enter(work, Enter(guest=kept, locale=asked.locale), None)
        raise Shut(asked.locale, _("This invitation has expired. Ask your friend for a new one."))
    if guest and table.is_seated(guest.id):
        return Entry(_as_guest(asked, guest, table.id), kept)
    names = names_at(table, work.ctx)
    company = _(
        "At the table: {names}", names=join([names[s.player] for s in table.present], _(", "))
    )
    lines = [bold(table.game.title), table.game.presenter.summary, company]
    guest, kept = _named(work, asked, guest, kept, lines, _("Take a seat"))
    try:
        TableManager(work).join(table.id, guest.id, Venue(guest.id, private=True))
    except Refused as error:
        raise Shut(asked.locale, *lines, error=explain(error, work.ctx)) from None
    return Entry(_as_guest(asked, guest, table.id), kept)


def _named(
    work: UnitOfWork, asked: Enter, guest: Person | None, key: str, lines: list[Text], button: Text
) -> tuple[Person, str]:
    """Nothing is stored until a name has been typed, so a link's preview takes no seat."""
    if not work.namespace:
        address = guest.address if guest else ""
        standing = access.standing(work.tx, PAGE, address, GUESTS)
        if standing.chat_is_blocked or (standing.has_list and not standing.is_listed):
            raise Shut(asked.locale, _NO_GUESTS)
    if not (name := clean_name(asked.name or "")):
        error = "" if asked.name is None else _("Type a name that your friends will know.")
        known = guest.name if guest else ""
        raise Shut(asked.locale, *lines, button=button, name=known, error=error)
    if guest is None:
        guest, key = guests.new(work, asked.locale)
    guests.meet(work, guest, asked.locale, name)
    return guest, key


def _as_guest(asked: Enter, guest: Person, table: int = 0) -> Viewer:
    return Viewer(asked.locale, table, guest.id, guest.id, is_guest=True)
