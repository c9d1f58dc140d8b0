"""One transaction's work: the tables that it has locked and the letters that it will send."""

from dataclasses import dataclass, field
from random import Random
from typing import Any

from bot.clock import Moment
from bot.messages.draft import Draft, write_letter
from bot.policy import Policy
from bot.store import chats, outbox, tables
from bot.store.chats import Chat
from bot.store.transaction import Transaction
from bot.tables.model import Hand, Table, Venue
from bot.tables.quiet import quiet_until
from bot.tables.states import StateCache
from games.text import Text, join


@dataclass(frozen=True)
class Surroundings:
    realm: str
    worker: str
    policy: Policy
    states: StateCache = field(default_factory=StateCache)
    links: dict[str, str] = field(default_factory=dict)  # by platform, to the private chat


class BrokenTable(Exception):
    def __init__(self, table_id: int) -> None:
        super().__init__(f"table {table_id} cannot be loaded")
        self.table_id = table_id


class Work:
    def __init__(self, tx: Transaction, moment: Moment, surroundings: Surroundings) -> None:
        self.tx = tx
        self.moment = moment
        self.now, self.wall = moment
        self.realm = surroundings.realm
        self.policy = surroundings.policy
        self.links = surroundings.links
        self.surroundings = surroundings
        self.opened: dict[int, OpenTable] = {}
        self.letters: list[dict[str, object]] = []
        self.moves: list[str] = []  # the game of each move made
        self.wake_at: float | None = None
        self._chats: dict[int, Chat] = {}

    def chat(self, chat_id: int) -> Chat:
        if chat_id not in self._chats:
            self._chats[chat_id] = chats.get(self.tx, chat_id)
        return self._chats[chat_id]

    def know(self, chat: Chat) -> Chat:
        return self._chats.setdefault(chat.id, chat)

    def dice(self) -> Random:
        """Dice for one decision of a computer player, independent of any deal."""
        return Random(self.policy.dice.getrandbits(256))

    def open(self, table_id: int, *, wait: bool = True) -> "OpenTable | None":
        """Lock a table of this realm for changing."""
        if table_id not in self.opened:
            stored = tables.lock(self.tx, table_id, wait=wait)
            if stored is None or stored.realm != self.realm:
                return None
            self.opened[table_id] = OpenTable(self, stored)
        return self.opened[table_id]

    def tables_of(self, chat: Chat) -> list[Table]:
        """The chat's open tables, for reading only."""
        return [read_table(stored) for stored in tables.open_in(self.tx, chat.id, self.realm)]

    def post(
        self,
        chat: Chat,
        letter: Draft | str,
        *,
        thread: str = "",
        slot: str = "",
        action: outbox.Action = "post",
        prompt: int = 0,
    ) -> None:
        if not chat.reachable:
            return
        self.letters.append(
            {
                "realm": self.realm,
                "platform": chat.platform,
                "worker": "",
                "chat_id": chat.id,
                "thread": thread,
                "slot": slot,
                "action": action,
                "prompt": prompt,
                "queued_at": self.now,
                "letter": letter if isinstance(letter, str) else write_letter(letter, chat),
            }
        )

    def discard(self) -> None:
        """Drop what a refused request had begun."""
        self.opened, self.letters, self.moves = {}, [], []

    def save(self) -> None:
        for opened in self.opened.values():
            wake_at = opened.save()
            if wake_at is not None and (self.wake_at is None or wake_at < self.wake_at):
                self.wake_at = wake_at
        if self.letters:
            outbox.add(self.tx, self.letters)
            self.tx.notify(self.surroundings.worker)


def read_table(stored: tables.Stored) -> Table:
    try:
        table = Table.load(stored.document)
        table.game.presenter  # noqa: B018 (its game may have been uninstalled)
    except Exception as error:
        raise BrokenTable(stored.id) from error
    return table


class OpenTable:
    """A locked table, with the state of its hand."""

    def __init__(self, work: Work, stored: tables.Stored, new: Table | None = None) -> None:
        self.work = work
        self.table = new or read_table(stored)
        self.game = self.table.game
        self.state: Any = None
        self.pinged: set[int] = set()  # players whose private message is to be posted anew
        self.reposted: set[int] = set()  # chats whose board is to be posted anew
        self.names: dict[int, Text] = {}  # kept by `bot.messages.names`
        self._stored = stored
        self._members = set() if new else self.table.members()
        if self.table.hand:
            try:
                self.state = work.surroundings.states.take(self.table, self.table.hand)
            except Exception as error:
                raise BrokenTable(stored.id) from error

    @property
    def hand(self) -> Hand:
        assert self.table.hand
        return self.table.hand

    def legal(self, player: int) -> list[str]:
        """The moves that the player is being asked to choose from."""
        if self.table.turn_of(player) is None or self.table.paused:
            return []
        return list(self.game.legal(self.state, self.hand.players.index(player)))

    def view(self, player: int | None) -> Any:
        view = self.game.view(
            self.state, None if player is None else self.hand.players.index(player)
        )
        if self.hand.held_until is not None and view.seat in self.game.waiting_on(self.state):
            return self.game.paused_view(view) or view
        return view

    def announce(self, draft: Draft, venues: list[Venue] | None = None) -> None:
        """A message of its own in every chat that follows the table."""
        for venue in self.table.venues if venues is None else venues:
            chat = self.work.chat(venue.chat)
            silent = draft.silent or self.is_asleep(chat)
            self.work.post(chat, draft._replace(silent=silent), thread=venue.thread)

    def tell(self, text: Text) -> None:
        self.announce(Draft([join([f"#{self.table.id}", text], " · ")], silent=True))

    def is_asleep(self, chat: Chat) -> bool:
        quiet, zone = chat.preferences.quiet, chat.preferences.zone
        return self.table.slow and quiet_until(self.work.wall, zone, quiet) is not None

    def save(self) -> float | None:
        table, tx = self.table, self.work.tx
        wake_at, document = table.wake_at(), table.dump()
        status = "closed" if table.closed else "open"
        if (status, wake_at, document) != (
            self._stored.status,
            self._stored.wake_at,
            self._stored.document,
        ):
            tables.save(tx, self._stored, status, wake_at, document)
            tables.set_members(tx, table.id, self._members, table.members())
        if table.hand:
            self.work.surroundings.states.keep(table, table.hand, self.state)
        return wake_at
