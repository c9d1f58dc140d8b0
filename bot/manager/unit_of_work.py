"""What one transaction has read, locked and written. It is all stored together, or not at all."""

import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import partial

from bot.clock import Moment
from bot.config.policy import Policy
from bot.manager.states import StateCache
from bot.messages.outgoing import Outgoing
from bot.messages.slots import shown_key
from bot.store import access, chats, ledger, outbox, tables
from bot.store.transaction import DATABASE_ERRORS, Notice, Transaction
from bot.tables import outages, seating
from bot.tables.context import Availability, Context, NightPoints
from bot.tables.model import Table
from bot.tables.profiles import Chat

_MOST_NAMED = 500  # tables in a notice. Any others are found at the next heartbeat


@dataclass
class Worker:
    """This process, as its transactions know it."""

    id: str
    namespace: str  # the tables that it serves: those of the chats (''), or of one `paizhuo play`
    policy: Policy
    serves: tuple[str, ...] = ()  # platforms
    started_on: float = 0
    cpu_share: float = 0  # of one core, lately
    stop_on: float | None = None  # it is draining, until then at the latest
    generation: str = ""  # see `bot.store.generations`
    states: StateCache = field(default_factory=StateCache)
    links: dict[str, str] = field(default_factory=dict)  # by platform, to the private chat
    platforms: dict[str, Availability] = field(default_factory=dict)  # as of the last heartbeat


class BrokenTable(Exception):
    def __init__(self, table_id: int) -> None:
        super().__init__(f"table {table_id} cannot be loaded")
        self.table_id = table_id


class TableBusy(Exception):
    """Another transaction holds it."""


class _Chats(dict[int, Chat]):
    """Each is read when it is first wanted."""

    def __init__(self, tx: Transaction) -> None:
        self._tx = tx

    def __missing__(self, chat_id: int) -> Chat:
        return self.setdefault(chat_id, chats.get(self._tx, chat_id))


class UnitOfWork:
    def __init__(self, tx: Transaction, moment: Moment, worker: Worker) -> None:
        self.tx, self.worker, self.namespace = tx, worker, worker.namespace
        self.now, self.wall = moment
        self._chats = _Chats(tx)
        self.chat = self._chats.__getitem__
        # It has no way back to this object, so that all is freed without the garbage collector.
        self.ctx = Context(
            moment,
            worker.policy,
            self.chat,
            worker.links,
            bool(worker.namespace) and not worker.policy.page_url,
            worker.platforms,
            worker.stop_on is not None,
        )
        self.ctx.night = partial(_night, tx)
        self.messages: list[outbox.New] = []
        self.moves: list[str] = []  # the game of each move made
        self.wake_times: list[float] = []  # of the tables saved
        self.published: set[int] = set()  # tables whose views may have changed
        self.looked_at: set[int] = set()  # tables whose pages are to be drawn all the same
        self.saved: list[tables.Stored] = []  # as they were read
        self.returned: set[int] = set()  # tables that were set aside, and have yet to catch up
        self.farewells: set[int] = set()  # chats being blocked now, which get their last messages
        self._locked: dict[int, tuple[Table, tables.Stored, set[int]]] = {}

    @property
    def sender(self) -> int:
        """The person whose request this is."""
        return self.ctx.sender

    @sender.setter
    def sender(self, person: int) -> None:
        self.ctx.sender = person

    @property
    def tables(self) -> list[Table]:
        return [table for table, _stored, _members in self._locked.values()]

    def know(self, chat: Chat) -> Chat:
        """The one copy of a chat that this transaction uses."""
        return self._chats.setdefault(chat.id, chat)

    def meet_all_at(self, table_id: int) -> None:
        """One query in the place of one for each of its people and groups."""
        for chat in chats.at_table(self.tx, table_id):
            self.know(chat)

    def blocked(self, chat_ids: Iterable[int]) -> set[int]:
        """Those of these people and groups that the operator has blocked."""
        return set() if self.namespace else access.blocked(self.tx, [*map(self.chat, chat_ids)])

    def tables_of(self, chat: Chat) -> list[Table]:
        """The chat's open tables, for reading only."""
        return [read_table(stored) for stored in tables.open_in(self.tx, chat.id, self.namespace)]

    def lock(self, table_id: int, *, wait: bool = True) -> Table | None:
        """A table of this namespace, to change."""
        if table_id not in self._locked:
            stored = tables.lock(self.tx, table_id, wait=wait)
            if stored is None or stored.namespace != self.namespace or stored.status == "dropped":
                return None
            table = read_table(stored)
            if table.hand:
                with _loading(table_id):
                    self.worker.states.restore(table)
            if stored.status == "aside":
                self.returned.add(table_id)
            members = table.members()
            self._locked[table_id] = table, stored, members
            if len(members - self._chats.keys()) > 1:
                self.meet_all_at(table_id)
        return self._locked[table_id][0]

    def version(self, table: Table) -> int:
        """Of a locked table, as it was read."""
        return self._locked[table.id][1].version

    def adjust(self, table_id: int, change: Callable[[Table], None]) -> None:
        """Change an open table without the cost of its game's state, or a wait for its lock."""
        stored = tables.lock(self.tx, table_id, wait=False)
        if stored is None and tables.get(self.tx, table_id):
            raise TableBusy
        if stored is None or stored.status != "open":
            return
        try:
            if table_id not in self._locked:
                table = read_table(stored)
                self._locked[table_id] = table, stored, table.members()
            change(self._locked[table_id][0])
        except DATABASE_ERRORS:
            raise
        except Exception:  # a table that fails is set aside when it wakes, so let it wake now
            self._locked.pop(table_id, None)
            tables.save(self.tx, stored, "open", self.now, stored.document)
            self.wake_times.append(self.now)

    def add(self, make: Callable[[int], Table]) -> Table:
        stored = tables.add(self.tx, self.namespace)
        table = make(stored.id)
        self._locked[table.id] = table, stored, set()
        return table

    def send(self, *messages: Outgoing) -> None:
        self.messages += [self._entry(message) for message in messages if _can_arrive(message)]

    def send_once(self, message: Outgoing) -> None:
        """Unless the very same is still waiting for that chat."""
        if not (self.ctx.policy.pacing and outbox.has_copy(self.tx, self._entry(message))):
            self.send(message)

    def show(self, table: Table, views: Iterable[Outgoing], *, has_asked: bool) -> None:
        """Send those of a table's views that have changed, or that are wanted anew."""
        before, table.shown = table.shown, {}
        self.published.add(table.id)
        for view in views:
            entry, key = self._entry(view), shown_key(view.chat.id, view.slot)
            table.shown[key] = zlib.crc32(entry.content.encode())
            is_owed = has_asked and view.priority == outbox.Priority.PROMPT
            is_due = is_owed or view.action == "post" or table.shown[key] != before.get(key)
            if is_due and _can_arrive(view):
                self.messages.append(entry)

    @contextmanager
    def undone_on(self, *errors: type[Exception]) -> Iterator[None]:
        """If the block raises one of these, it has changed nothing.

        Chats are then read again, so save a change to one before the block.
        """
        self.save_tables()
        sent, made, saved = len(self.messages), len(self.moves), len(self.saved)
        try:
            with self.tx.undone_on(*errors):
                yield
        except errors:
            self._locked.clear()
            del self.messages[sent:], self.moves[made:], self.saved[saved:]
            for chat in self._chats.values():  # in place, as callers hold them
                vars(chat).update(vars(chats.get(self.tx, chat.id)))
            raise

    def flush(self) -> None:
        self.save_tables()
        # A sender who is blocked has got this far only to be erased, and needs the answer.
        blocked = self.blocked({m.chat_id for m in self.messages} - {self.sender, *self.farewells})
        self.messages = [m for m in self.messages if m.chat_id not in blocked]
        if self.messages:
            # What follows from a move is the table's business, and no member's.
            sender = 0 if self.moves else self.sender
            outbox.add(self.tx, self.namespace, self.now, self.messages, sender)
        for_pages = sorted(self.published) if self.ctx.policy.page_url else []
        if self.messages or for_pages:
            self.tx.notify(Notice(self.worker.id, bool(self.messages), for_pages[:_MOST_NAMED]))

    def save_tables(self) -> None:
        for table, stored, members in self._locked.values():
            if table.id in self.returned:  # it has only been looked at, and stays aside
                continue
            seating.drop_spent_handles(table)
            status, wake_at = "closed" if table.closed else "open", table.wake_at()
            changed = stored._replace(status=status, wake_at=wake_at, document=table.dump())
            if changed != stored:
                tables.save(
                    self.tx, stored, status, wake_at, changed.document, **self._census(table)
                )
                tables.set_members(self.tx, table.id, members, table.members())
                self.saved.append(stored)
            self.worker.states.keep(table)
            if wake_at is not None:
                self.wake_times.append(wake_at)
        self._locked.clear()

    def _entry(self, message: Outgoing) -> outbox.New:
        chat, draft = message.chat, message.draft
        content = draft.for_reader(message.reader or chat).dump() if draft else ""
        return outbox.New(
            chat.platform,
            chat.id,
            content,
            message.thread,
            message.slot,
            message.action,
            message.prompt,
            message.priority,
        )

    def _census(self, table: Table) -> dict[str, str]:
        """What is copied out of the document, so that tables can be found without reading it."""
        phase = "hand" if table.hand else "lobby" if table.in_lobby else "interlude"
        return {
            "pace": "slow" if table.slow else "live",
            "phase": "paused" if table.paused else phase,
            "waits_for": outages.awaited_platform(table, self.ctx),
        }


def _night(tx: Transaction, chat: int) -> list[NightPoints]:
    totals = ledger.totals(tx, chat, "night", ledger.NIGHT)
    return [NightPoints(total.player, total.amount, total.hands) for total in totals]


def _can_arrive(message: Outgoing) -> bool:
    is_probe = message.action == "check" or bool(message.draft and message.draft.is_probe)
    return is_probe or message.chat.is_open(message.thread)


def read_table(stored: tables.Stored) -> Table:
    with _loading(stored.id):
        return Table.load(stored.document)


@contextmanager
def _loading(table_id: int) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        raise BrokenTable(table_id) from error
