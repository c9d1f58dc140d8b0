"""Every stored table. A change here needs a migration in `migrations/versions`.

Times named `*_at` are on the host's clock (see `bot.clock`); `*_on` are Unix seconds.
"""

from typing import Any

from sqlalchemy import BigInteger, Column, Double, Index, Integer, Table, Text
from sqlmodel import Field, SQLModel

# SQLite numbers a primary key by itself only if its type is exactly INTEGER.
_ID = BigInteger().with_variant(Integer(), "sqlite")
_NEVER_REUSE_IDS = {"sqlite_autoincrement": True}


def _id() -> Any:
    return Field(default=None, sa_column=Column(_ID, primary_key=True))


def _added(kind: Any, default: str) -> Any:
    """A column that older rows came without."""
    return Field(sa_column=Column(kind, nullable=False, server_default=default))


def _integer(*, key: bool = False) -> Any:
    return Field(sa_column=Column(BigInteger, primary_key=key, nullable=False, autoincrement=False))


def _text(*, key: bool = False, unique: bool = False) -> Any:
    return Field(sa_column=Column(Text, primary_key=key, nullable=False, unique=unique))


def _time(*, optional: bool = False) -> Any:
    return Field(sa_column=Column(Double, nullable=optional))


class ChatRow(SQLModel, table=True):
    """A group, or a person together with their private chat. Their names are stored only here."""

    __tablename__ = "chats"
    __table_args__ = _NEVER_REUSE_IDS
    id: int | None = _id()
    key: str = _text(unique=True)
    platform: str = _text()
    address: str = _text()  # the platform's id of the group or user
    private: bool
    name: str = _text()
    reachable: bool
    preferences: str = _text()  # JSON, as are the next two: see `bot.tables.profiles`
    contact: str = _added(Text, "{}")
    activity: str = _added(Text, "{}")
    channel: str = _text()  # the private channel, where it has an id of its own
    last_hand_on: float = _time()
    active_on: float = _added(Double, "0")  # its last command or press, to within a day


class TableRow(SQLModel, table=True):
    __tablename__ = "tables"
    __table_args__ = (
        Index("tables_due", "namespace", "wake_at"),
        Index("tables_waiting", "waits_for"),
        Index("tables_census", "namespace", "status", "pace", "phase"),
        _NEVER_REUSE_IDS,
    )
    id: int | None = _id()
    namespace: str = _text()
    status: str = _text()  # open, closed, aside, or dropped: closed without being readable
    version: int = _integer()
    wake_at: float | None = _time(optional=True)  # None only once closed
    document: str = _text()  # JSON of `bot.tables.model.Table`
    # Copied from the document, so that tables can be counted without reading it.
    pace: str = _added(Text, "live")  # or slow
    phase: str = _added(Text, "lobby")  # or hand, interlude, or paused
    waits_for: str = _added(Text, "")  # a platform that is down, and whose return must wake it
    ended_on: float | None = _time(optional=True)  # of a closed one; see `bot.store.pruning`


class MemberRow(SQLModel, table=True):
    """A person who has sat at a table, or a group that it was brought to."""

    __tablename__ = "members"
    __table_args__ = (
        Index("members_active", "chat_id", "active", "table_id"),
        Index("members_table", "table_id"),
    )
    chat_id: int = _integer(key=True)
    table_id: int = _integer(key=True)
    active: bool


class HandRow(SQLModel, table=True):
    __tablename__ = "hands"
    __table_args__ = (Index("hands_table", "table_id", "number", unique=True), _NEVER_REUSE_IDS)
    id: int | None = _id()
    table_id: int = _integer()
    number: int = _integer()
    game: str = _text()
    unit: str = _text()  # of a forfeit; empty for points
    finished_on: float = _time()
    players: str = _text()  # JSON, by seat: a person's chat id, or -N for computer N
    fresh: str = _text()
    record: str = _text()  # JSON, with the result
    chosen: str = _added(Text, "[]")  # JSON: which of its moves people made themselves
    sums: str = _added(Text, "[]")  # JSON, by seat: the player's results at the table so far


class ChatHandRow(SQLModel, table=True):
    """A hand that counts in a chat's ledger."""

    __tablename__ = "chat_hands"
    chat_id: int = _integer(key=True)
    hand_id: int = _integer(key=True)


class TotalRow(SQLModel, table=True):
    """The ledger: sums over a chat's hands, kept so that reading them costs the same for ever."""

    __tablename__ = "totals"
    chat_id: int = _integer(key=True)
    period: str = _text(key=True)  # all, or night
    game: str = _text(key=True)
    unit: str = _text(key=True)
    player: int = _integer(key=True)
    amount: int = _integer()
    hands: int = _integer()
    stood_in: int = _added(BigInteger, "0")  # how many of them were played for the player


class FigureRow(SQLModel, table=True):
    __tablename__ = "figures"
    person: int = _integer(key=True)
    game: str = _text(key=True)
    figure: str = _text(key=True)
    value: int = _integer()


class RatingRow(SQLModel, table=True):
    __tablename__ = "ratings"
    __table_args__ = (Index("ratings_person", "person"),)
    chat_id: int = _integer(key=True)
    game: str = _text(key=True)
    person: int = _integer(key=True)
    points: float = _added(Double, "0")
    week: int = _integer()
    week_gain: int = _integer()


class InviteRow(SQLModel, table=True):
    __tablename__ = "invites"
    table_id: int = _integer(key=True)
    code: str = _text(unique=True)
    expires_on: float = _time()


class PageRow(SQLModel, table=True):
    """A table's page that a seated person has in sight."""

    __tablename__ = "pages"
    __table_args__ = (Index("pages_seat", "table_id", "person"), Index("pages_worker", "worker"))
    page: str = _text(key=True)
    table_id: int = _integer(key=True)
    person: int = _integer()
    namespace: str = _text()
    worker: str = _text()


class NextGameRow(SQLModel, table=True):
    """A person who is to be told when a group next opens a table."""

    __tablename__ = "next_game"
    chat_id: int = _integer(key=True)
    person: int = _integer(key=True)
    thread: str = _text()  # where they asked


class PadRow(SQLModel, table=True):
    """A person's score pad for a game with paper cards."""

    __tablename__ = "pads"
    __table_args__ = (Index("pads_chat", "chat_id"),)
    keeper: int = _integer(key=True)
    chat_id: int = _integer()
    document: str = _text()  # JSON of `bot.store.pads.Pad`, with the names that its keeper typed


class OutboxRow(SQLModel, table=True):
    __tablename__ = "outbox"
    __table_args__ = (
        Index("outbox_unclaimed", "worker", "namespace", "platform", "id"),
        Index("outbox_chat", "chat_id"),
        Index("outbox_sender", "sender"),
        _NEVER_REUSE_IDS,
    )
    id: int | None = _id()
    namespace: str = _text()
    platform: str = _text()
    worker: str = _text()  # empty until a worker claims the row
    chat_id: int = _integer()
    thread: str = _text()
    slot: str = _text()  # names a message that is kept up to date; empty for a single one
    action: str = _text()  # see `bot.store.outbox.Action`
    prompt: int = _integer()  # of a prompt or a check: the number for its receipt. Otherwise 0
    queued_at: float = _time()
    content: str = _text()  # JSON of `bot.messages.content.Content`
    priority: int = _integer()  # see `bot.store.outbox.Priority`
    sender: int = _integer()  # the person whose request it comes from, or 0 for the play itself


class PostedRow(SQLModel, table=True):
    """Where a slot's message is."""

    __tablename__ = "posted"
    chat_id: int = _integer(key=True)
    slot: str = _text(key=True)
    messages: str = _text()  # the platform's ids, joined by spaces
    posted_at: float = _time()


class SeenRow(SQLModel, table=True):
    """A digest of an event that has been dealt with."""

    __tablename__ = "seen"
    __table_args__ = (Index("seen_age", "seen_on"),)
    digest: int = _integer(key=True)
    seen_on: float = _time()


class NamespaceRow(SQLModel, table=True):
    """The clock of a set of tables: those of the chats (''), or those of one terminal."""

    __tablename__ = "namespaces"
    namespace: str = _text(key=True)
    beat_at: float = _time()
    beat_on: float = _time()
    generation: str = _added(Text, "")  # see `bot.store.generations`


class WorkerRow(SQLModel, table=True):
    __tablename__ = "workers"
    worker: str = _text(key=True)
    namespace: str = _text()
    beat_at: float = _time()
    platforms: str = _text()  # JSON: how its connection to each is
    about: str = _added(Text, "{}")  # JSON of `bot.store.workers.About`
    stop_on: float | None = _time(optional=True)  # it is draining, until then at the latest


class PlatformRow(SQLModel, table=True):
    __tablename__ = "platforms"
    namespace: str = _text(key=True)
    platform: str = _text(key=True)
    sender: str = _text()  # the worker that delivers its messages
    down_at: float | None = _time(optional=True)
    lost: float = _time()  # the seconds of all earlier outages
    load: float = _time()
    since_on: float = _added(Double, "0")  # when it last went down or came up


class LinkRow(SQLModel, table=True):
    """How to open the bot's private chat, for workers that do not serve that platform."""

    __tablename__ = "links"
    platform: str = _text(key=True)
    link: str = _text()


class AccessRow(SQLModel, table=True):
    """A group, server or person that the operator has blocked or allowed. It may be unknown."""

    __tablename__ = "access"
    rule: str = _text(key=True)  # blocked, or allowed
    target: str = _text(key=True)  # see `bot.store.access.target`
    since_on: float = _time()


class TroubleRow(SQLModel, table=True):
    __tablename__ = "troubles"
    key: str = _text(key=True)
    text: str = _text()
    first_on: float = _time()
    last_on: float = _time()
    times: int = _integer()


class BackupRow(SQLModel, table=True):
    """The last daily backup of a PostgreSQL database, which may lie on any worker's machine."""

    __tablename__ = "backups"
    occasion: str = _text(key=True)
    begun_on: float = _time()  # of the last try
    taken_on: float = _time()
    path: str = _text()


def table_of(model: type[SQLModel]) -> Table:
    return SQLModel.metadata.tables[str(model.__tablename__)]
