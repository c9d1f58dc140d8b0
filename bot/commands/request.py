"""One command or press: who sent it, where, and which table it means."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, TypeAlias

from bot.chat import Command, Press, Traits
from bot.commands.reply import Reply
from bot.config import limits
from bot.manager.table_manager import TableManager
from bot.manager.unit_of_work import BrokenTable, UnitOfWork, read_table
from bot.messages import actions, buttons
from bot.messages.draft import Draft, DraftButton, dotted
from bot.messages.slots import table_in
from bot.store import outbox, seen, tables
from bot.strings import _
from bot.tables.errors import Refused
from bot.tables.model import Table, Venue
from bot.tables.profiles import Chat, Person
from bot.tables.seat import InGroup, InPrivate, OnPage, Where
from bot.tables.surfaces import sees_group
from games.errors import Refusal

Who: TypeAlias = Literal[
    "anyone",  # in a chat that follows the table
    "players",  # those who sit at it, from any chat
    "voters",  # its opener or a chat admin alone, or else most of its players
]

_MOST_CHOICES = 20
_LOOKED_BACK = 2 * limits.TABLES_PER_PERSON  # more than can be open at once


class Interruption(Exception):
    """Nothing is done, and this is the reply."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply._replace(refused=True)


class WhichTable(Interruption):
    """The command is kept until its sender has chosen."""


class AdminUnknown(Exception):
    """Nothing is done yet. The platform must be asked, outside the transaction."""


@dataclass
class Request:
    work: UnitOfWork
    event: Command | Press
    traits: Traits
    person: Person
    chat: Chat  # the person themself, in private
    who: Who = "anyone"
    text: str = ""
    command: str = ""  # its name
    table_id: int = 0  # named by a button, or by `#12`
    is_about_a_hand: bool = False  # a refusal must then be private
    page: int | None = None  # the table whose page it comes from, or 0 for a guest's home

    @cached_property
    def manager(self) -> TableManager:
        return TableManager(self.work, self.event.id)

    @property
    def is_press(self) -> bool:
        return isinstance(self.event, Press)

    @property
    def is_in_hidden(self) -> bool:
        """Whether it is a press in a message that the presser alone sees."""
        return self.is_press and self.event.ephemeral

    @property
    def is_overheard(self) -> bool:
        """Whether it is a command that its group has read."""
        is_unseen = self.chat.private or self.event.ephemeral or self.page is not None
        return not (self.is_press or is_unseen)

    @property
    def venue(self) -> Venue:
        return Venue(self.chat.id, self.event.place.thread, self.chat.private)

    def is_admin(self) -> bool:
        """It may cost a call to the platform, so ask only when the answer matters."""
        if self.chat.private:
            return False
        if self.event.is_admin is None:
            raise AdminUnknown
        return self.event.is_admin

    def table(self, suits: Callable[[Table], bool] | None = None) -> Table:
        """The open table that is meant, to read. Only the manager changes it."""
        table = self.manager.visit(self._named() or self._only_candidate(suits))
        if self.who == "players" and not table.is_seated(self.person.id):
            raise Refused("kicked" if self.person.id in table.kicked else "not seated")
        return table

    def named_table(self) -> Table | None:
        """By a button, a number or a reply. It may be closed."""
        table_id = self._named()
        return self._read(table_id) if table_id else None

    def past_table(self, suits: Callable[[Table], bool]) -> Table | None:
        """The table named, or else the chat's latest that suits, of those open or played."""
        if table_id := self._named():
            return self._read(table_id)
        for table_id in tables.latest_in(self.work.tx, self.chat.id, _LOOKED_BACK):
            with suppress(BrokenTable):  # its game may have been uninstalled
                if (table := self._read(table_id)) and suits(table):
                    return table
        return None

    def hidden_at(self, table: Table) -> str:
        """The handle of a hidden message from which the person may play at this table, or ''."""
        seat = table.seat(self.person.id)
        is_loaded = self.work.ctx.availability(seat.player).load >= limits.BUSY_FOR_HIDDEN
        if is_loaded and not self.traits.hidden_is_free:
            return ""
        must_wait = not self.is_in_hidden and table.turn_of(seat.player) is None
        if must_wait and self.traits.hidden_counts_in_group:  # the player on turn needs those calls
            return ""
        is_at_home = seat.chat == self.chat.id and table.venue_of(seat.chat) == self.venue
        return self.event.hidden if is_at_home and sees_group(table, self.work.ctx, seat) else ""

    @property
    def is_in_private_chat(self) -> bool:
        """Where bare text may also be meant for a lesson or a score pad, or name a game."""
        return self.chat.private and self.page is None

    def where(self, table: Table, hidden: str | None = None) -> Where:
        """Where this person plays from now on. In a group they keep any hidden hand, by default."""
        if self.page:
            return OnPage()
        if self.chat.private:
            return InPrivate()
        return InGroup(table.seat(self.person.id).hidden if hidden is None else hidden)

    def once(self, what: str) -> None:
        """For an answer that is costly to make and to send: a chat gets it once a minute."""
        if self.work.ctx.policy.pacing:
            self.refuse_repeat(what)

    def refuse_repeat(self, what: str) -> None:
        """If this chat has had the same within the last minute."""
        work, key = self.work, f"once:{self.chat.id}:{what}"
        if not seen.is_new(work.tx, key, work.wall, within=60):
            raise Refusal(_("I have just sent that. Look above, or ask again in a minute."))

    def _read(self, table_id: int) -> Table | None:
        stored = tables.get(self.work.tx, table_id)
        return read_table(stored) if stored else None

    def _named(self) -> int:
        tx, table_id = self.work.tx, self.table_id
        if self.page:
            if table_id not in (0, self.page):  # a key opens one table
                raise Refused("stale")
            return self.page
        if not table_id and isinstance(self.event, Command) and self.event.reply_to:
            slot = outbox.slot_of(tx, self.chat.id, self.event.reply_to)
            table_id = table_in(slot) if slot else 0
        if not table_id or tables.has_known(tx, self.chat.id, table_id):
            return table_id
        if self.who == "players" and tables.has_known(tx, self.person.id, table_id):
            return table_id
        raise Refusal(_("There is no table #{table} here. `/tables` lists yours.", table=table_id))

    def _only_candidate(self, suits: Callable[[Table], bool] | None) -> int:
        candidates = self.work.tables_of(self.chat)
        if not candidates:
            if aside := tables.aside_in(self.work.tx, self.chat.id, self.work.namespace):
                return aside[-1]
            news = _("There is no open table here. If you have a code, send `/join CODE`.")
            raise Interruption(Reply(Draft([news], buttons.first_steps())))
        for narrower in (
            lambda table: self.chat.private or self.venue in table.venues,
            suits or (lambda table: table.is_seated(self.person.id)),
        ):
            candidates = list(filter(narrower, candidates)) or candidates
        if len(candidates) > 1:
            raise WhichTable(self._ask_which(candidates))
        return candidates[0].id

    def _ask_which(self, candidates: list[Table]) -> Reply:
        rows = [
            [DraftButton(dotted(f"#{t.id}", t.game.title), actions.Choose(t.id, self.command))]
            for t in candidates[:_MOST_CHOICES]
        ]
        draft = Draft([_("Which table?")], rows)
        return Reply(draft, "secret" if self.is_about_a_hand else "asker")
