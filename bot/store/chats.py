"""Groups and people, with their preferences."""

import json
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import msgspec
from sqlalchemy import bindparam, delete, insert, select, update

from bot.store.schema import ChatRow, FigureRow, OutboxRow, PostedRow, table_of
from bot.store.transaction import Statement, Transaction, every_column
from games.options import Value


@dataclass
class Preferences:
    language: str = "en"
    language_chosen: bool = False  # until then a person's language follows their client's
    # Defaults for the tables opened in this chat.
    turn: int = 0  # 0: each game's live length
    unit: str = ""
    house_rules: dict[str, dict[str, Value]] = field(default_factory=dict)
    # A person's own.
    zone: str = "UTC"
    quiet: list[int] = field(default_factory=list)  # from and to, in minutes after midnight
    reminders: bool = True
    pictures: bool = True
    away_until: float = 0
    away_taken: list[list[float]] = field(default_factory=list)  # when, and how many seconds
    wrong_codes: list[float] = field(default_factory=list)  # when
    focus: list[float] = field(default_factory=list)  # the table chosen for a command, and when
    lesson: list[Any] = field(default_factory=list)  # the game and step of a lesson under way


@dataclass
class Chat:
    id: int
    platform: str
    address: str
    private: bool
    name: str
    reachable: bool
    preferences: Preferences


Person: TypeAlias = Chat

_chats = table_of(ChatRow)
_c = _chats.c
_read = select(_c.id, _c.platform, _c.address, _c.private, _c.name, _c.reachable, _c.preferences)
_this = _c.id == bindparam("chat")
_keyed = _c.key == bindparam("wanted")

_BY_ID = Statement(_read.where(_this))
_BY_KEY = Statement(_read.where(_keyed))
_ADD = Statement(insert(_chats).values(every_column(_chats)).returning(_c.id))
_CHANNEL = Statement(select(_c.channel).where(_keyed))
_KEEP_CHANNEL = Statement(update(_chats).where(_keyed).values(channel=bindparam("channel")))


def _setter(*columns: str) -> Statement:
    return Statement(update(_chats).where(_this).values({c: bindparam(c) for c in columns}))


_CONTACT = _setter("name", "reachable")
_PREFERENCES = _setter("preferences")
_MOVE = _setter("key", "address")
_BLANK = _setter("key", "platform", "address", "name", "reachable", "preferences", "channel")
_DROP_POSTED, _DROP_LETTERS, _DROP_FIGURES = (
    Statement(delete(table_of(model)).where(table_of(model).c[column] == bindparam("chat")))
    for model, column in ((PostedRow, "chat_id"), (OutboxRow, "chat_id"), (FigureRow, "person"))
)


def get(tx: Transaction, chat_id: int) -> Chat:
    return _chat(tx.row(_BY_ID, chat=chat_id))


def find(tx: Transaction, platform: str, address: str, private: bool) -> Chat | None:
    row = tx.row(_BY_KEY, wanted=_key(platform, address, private))
    return _chat(row) if row else None


def add(tx: Transaction, chat: Chat) -> Chat:
    (chat.id,) = tx.row(
        _ADD,
        key=_key(chat.platform, chat.address, chat.private),
        platform=chat.platform,
        address=chat.address,
        private=chat.private,
        name=chat.name,
        reachable=chat.reachable,
        preferences=_dump(chat.preferences),
        channel="",
        last_hand_on=0,
        rested_at=0,
    )
    return chat


def save_contact(tx: Transaction, chat: Chat) -> None:
    tx.run(_CONTACT, chat=chat.id, name=chat.name, reachable=chat.reachable)


def save_preferences(tx: Transaction, chat: Chat) -> None:
    tx.run(_PREFERENCES, chat=chat.id, preferences=_dump(chat.preferences))


def move(tx: Transaction, platform: str, old: str, new: str) -> None:
    """Give a group its new address. If both are known, the older row goes on as the group."""
    before, after = find(tx, platform, old, False), find(tx, platform, new, False)
    if before is None or old == new:
        return
    if after:
        younger = max(before.id, after.id)
        tx.run(_MOVE, chat=younger, key=f"moved:{younger}", address=new)
    elder = min(before.id, after.id) if after else before.id
    tx.run(_MOVE, chat=elder, key=_key(platform, new, False), address=new)
    tx.run(_DROP_POSTED, chat=before.id)  # message ids start again


def erase(tx: Transaction, person: Person) -> None:
    """Leave only a number, to which the others' totals and hands still refer."""
    blank = dict.fromkeys(("platform", "address", "name", "channel"), "")
    key = f"forgotten:{person.id}"
    tx.run(_BLANK, chat=person.id, key=key, reachable=False, preferences="{}", **blank)
    for statement in (_DROP_POSTED, _DROP_LETTERS, _DROP_FIGURES):
        tx.run(statement, chat=person.id)


def private_channel(tx: Transaction, platform: str, user: str) -> str | None:
    row = tx.row(_CHANNEL, wanted=_key(platform, user, True))
    return (row and row[0]) or None


def keep_private_channel(tx: Transaction, platform: str, user: str, channel: str) -> None:
    tx.run(_KEEP_CHANNEL, wanted=_key(platform, user, True), channel=channel)


def _key(platform: str, address: str, private: bool) -> str:
    return f"{platform}:{'person' if private else 'group'}:{address}"


def _chat(row: Any) -> Chat:
    chat_id, platform, address, private, name, reachable, stored = row
    preferences = Preferences(**msgspec.json.decode(stored))
    return Chat(chat_id, platform, address, bool(private), name, bool(reachable), preferences)


def _dump(preferences: Preferences) -> str:
    defaults = vars(Preferences())
    return json.dumps({k: v for k, v in vars(preferences).items() if v != defaults[k]})
