"""One command or press: who sent it, where, and which table it means."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

from bot.chat import Command, Event, Press, Traits
from bot.commands.reply import Reply
from bot.messages import keys
from bot.messages.draft import Draft, Key, dotted
from bot.messages.slots import table_in
from bot.store import outbox, tables
from bot.store.chats import Chat, Person
from bot.strings import _
from bot.tables.model import Seat, Table, Venue
from bot.tables.work import OpenTable, Work, read_table
from games.errors import Refusal

FOCUS_SECONDS = 120
# No button does these. One chooses the table, and the command is then sent again.
NEVER_BY_BUTTON = frozenset({"move", "leave", "end", "kick", "pause", "forget"})
_MOST_CHOICES = 20


class Interruption(Exception):
    """Nothing is done, and this is the reply."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply._replace(refused=True)


def stale_button() -> Refusal:
    return Refusal(_("That button is out of date. `/hand` and `/table` show how things stand."))


def number(text: str) -> int:
    """A number from a button's data, which anybody can forge."""
    if not (text.isascii() and text.isdecimal() and len(text) <= 9):
        raise stale_button()
    return int(text)


@dataclass
class Request:
    work: Work
    event: Event
    traits: Traits
    person: Person
    chat: Chat  # the person themself, in private
    name: str = ""
    text: str = ""
    table_id: int = 0  # named by a button, or by `#12`
    is_about_a_hand: bool = False  # a refusal must then be private

    @property
    def is_press(self) -> bool:
        return isinstance(self.event, Press)

    @property
    def venue(self) -> Venue:
        return Venue(self.chat.id, self.event.place.thread, self.chat.private)

    def table(
        self, suits: Callable[[Table], bool] | None = None, *, mine: bool = False
    ) -> OpenTable:
        """The open table that is meant. With `mine`, the person must be sitting at it."""
        table_id = self._named(mine) or self._only_candidate(suits)
        opened = self.work.open(table_id)
        if opened is None or opened.table.closed:
            raise Refusal(_("That table has closed. `/play` opens a new one."))
        if mine and not opened.table.is_seated(self.person.id):
            raise Refusal(_("You are not at this table. `/join` takes a seat."))
        return self.touch(opened)

    def touch(self, opened: OpenTable) -> OpenTable:
        """Mix this event into the next shuffle: it is the part that the host cannot foresee."""
        mixed = f"{opened.table.fresh}:{self.event.id}".encode(errors="replace")
        opened.table.fresh = hashlib.sha256(mixed).hexdigest()
        return opened

    def seat(self, suits: Callable[[Table], bool] | None = None) -> tuple[OpenTable, Seat]:
        opened = self.table(suits, mine=True)
        return opened, opened.table.seat(self.person.id)

    def past_table(self, suits: Callable[[Table], bool]) -> Table | None:
        """The table named, or else the chat's latest that suits, open or closed."""
        if table_id := self._named(False):
            stored = tables.get(self.work.tx, table_id)
            return read_table(stored) if stored else None
        latest = map(read_table, tables.latest_in(self.work.tx, self.chat.id))
        return next(filter(suits, latest), None)

    def _named(self, mine: bool) -> int:
        tx, table_id = self.work.tx, self.table_id
        if not table_id and isinstance(self.event, Command) and self.event.reply_to:
            slot = outbox.slot_of(tx, self.chat.id, self.event.reply_to)
            table_id = table_in(slot) if slot else 0
        if not table_id or tables.has_known(tx, self.chat.id, table_id):
            return table_id
        if mine and tables.has_known(tx, self.person.id, table_id):
            return table_id
        raise Refusal(_("There is no table #{table} here. `/tables` lists yours.", table=table_id))

    def _only_candidate(self, suits: Callable[[Table], bool] | None) -> int:
        candidates = self.work.tables_of(self.chat)
        if not candidates:
            news = _("There is no open table here. If you have a code, send `/join CODE`.")
            raise Interruption(Reply(Draft([news], keys.first_steps())))
        focus, since = self.person.preferences.focus or (0, 0)
        for narrower in (
            lambda table: table.id == focus and 0 <= self.work.wall - since < FOCUS_SECONDS,
            lambda table: self.chat.private or self.venue in table.venues,
            suits or (lambda table: table.is_seated(self.person.id)),
        ):
            candidates = list(filter(narrower, candidates)) or candidates
        if len(candidates) > 1:
            raise Interruption(self._ask_which(candidates))
        return candidates[0].id

    def _ask_which(self, candidates: list[Table]) -> Reply:
        rows = []
        for table in candidates[:_MOST_CHOICES]:
            label = dotted(f"#{table.id}", table.game.title)
            if self.name in NEVER_BY_BUTTON or not keys.fits(self.text):
                rows.append([Key(label, keys.pack("focus", table.id))])
            else:
                rows.append([keys.command(label, self.name, table.id, self.text)])
        draft = Draft([_("Which table?")], rows)
        return Reply(draft, "secret" if self.is_about_a_hand else "asker")
