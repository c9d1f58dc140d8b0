"""Who looks at a page, and at which table."""

from typing import NamedTuple

from bot.chat import Actor, Command, Place
from bot.manager.unit_of_work import UnitOfWork
from bot.page.reader import Reader
from bot.store.pages import InSight
from bot.tables.context import Context
from bot.tables.model import Table
from bot.tables.profiles import Chat
from games.scripts import language_for


class Viewer(NamedTuple):
    locale: str
    table: int = 0  # 0: a guest's home
    person: int = 0  # 0: somebody who only watches
    chat: int = 0  # from which they sit, or would sit down
    is_guest: bool = False  # they have no chat, and may go to any table of theirs
    is_seated: bool = False  # when they were last let in

    def reader(self, ctx: Context, table: Table | None = None) -> Reader:
        if not self.person:
            audience = ctx.chat(table.home).audience if table else ""
            return Reader(language_for(self.locale), audience)
        person = ctx.chat(self.person)
        return Reader(person.preferences.language, person.audience)

    def at(self, page: str) -> InSight:
        return InSight(page, self.table, self.person)

    def has_changed(self, table: Table) -> bool:
        """Whether they have since sat down or stood up."""
        return table.is_seated(self.person) != self.is_seated

    def goes_on_to(self, later: Table) -> bool:
        """A watcher goes to the next table at once. A player is asked, unless they have a seat."""
        return later.is_seated(self.person) or not self.is_seated


def as_event(work: UnitOfWork, viewer: Viewer, chat: Chat, thread: str = "") -> Command:
    """As if the person had sent it in this chat, with no admin's rights."""
    person = work.chat(viewer.person)
    return Command(
        id="",
        place=Place(chat.platform, chat.address, thread, chat.private),
        actor=Actor(person.address, person.name, viewer.locale),
        server=chat.contact.server,
        is_admin=False,
        name="",
    )
