"""Groups and people, with their preferences."""

import json
from typing import Any

import msgspec
from sqlalchemy import bindparam, delete, insert, select, update

from bot.store.schema import ChatRow, FigureRow, OutboxRow, PostedRow, RatingRow, table_of
from bot.store.transaction import Transaction
from bot.tables.profiles import Chat, Person, Preferences

_chats, _posted = table_of(ChatRow), table_of(PostedRow)
_outbox, _figures, _ratings = table_of(OutboxRow), table_of(FigureRow), table_of(RatingRow)
_c = _chats.c
_read = select(
    _c.id, _c.platform, _c.address, _c.private, _c.name, _c.reachable, _c.preferences, _c.active_on
)
_by_id = _read.where(_c.id == bindparam("chat"))
_by_key = _read.where(_c.key == bindparam("key"))


def get(tx: Transaction, chat_id: int) -> Chat:
    """One that has been pruned is like one that has been forgotten."""
    row = tx.execute(_by_id, chat=chat_id).first()
    return _chat(row) if row else Chat(chat_id, "", "", True, "", False, Preferences())


def find(tx: Transaction, platform: str, address: str, private: bool) -> Chat | None:
    row = tx.execute(_by_key, key=_key(platform, address, private)).first()
    return _chat(row) if row else None


def groups_in(tx: Transaction, platform: str, server: str) -> list[Chat]:
    maybe = _c.platform == platform, ~_c.private, _c.preferences.contains(server, autoescape=True)
    found = map(_chat, tx.execute(_read.where(*maybe)))
    return [chat for chat in found if chat.preferences.server == server]


def let_in_by(tx: Transaction, platform: str, group: str) -> list[Person]:
    maybe = _c.platform == platform, _c.private, _c.preferences.contains(group, autoescape=True)
    found = map(_chat, tx.execute(_read.where(*maybe)))
    return [person for person in found if person.preferences.let_in_by[:1] == [group]]


def add(tx: Transaction, chat: Chat) -> Chat:
    new = insert(_chats).values(
        key=_key(chat.platform, chat.address, chat.private),
        platform=chat.platform,
        address=chat.address,
        private=chat.private,
        name=chat.name,
        reachable=chat.reachable,
        preferences=_dump(chat.preferences),
        channel="",
        last_hand_on=0,
        active_on=chat.active_on,
    )
    chat.id = tx.execute(new.returning(_c.id)).scalar_one()
    return chat


def save_contact(tx: Transaction, chat: Chat) -> None:
    _update(tx, chat.id, name=chat.name, reachable=chat.reachable, active_on=chat.active_on)


def save_preferences(tx: Transaction, chat: Chat) -> None:
    _update(tx, chat.id, preferences=_dump(chat.preferences))


def move(tx: Transaction, platform: str, old: str, new: str) -> None:
    """Give a group its new address. If both are known, the older row goes on as the group."""
    before, after = find(tx, platform, old, False), find(tx, platform, new, False)
    if before is None or old == new:
        return
    if after:
        younger = max(before.id, after.id)
        _update(tx, younger, key=f"moved:{younger}", address=new)
    elder = min(before.id, after.id) if after else before.id
    _update(tx, elder, key=_key(platform, new, False), address=new)
    tx.execute(delete(_posted).where(_posted.c.chat_id == before.id))  # message ids start again


def erase(tx: Transaction, person: Person) -> None:
    """Leave only a number, to which the others' totals and hands still refer."""
    blank = dict.fromkeys(("platform", "address", "name", "channel"), "")
    _update(tx, person.id, key=f"forgotten:{person.id}", reachable=False, preferences="{}", **blank)
    tx.execute(delete(_posted).where(_posted.c.chat_id == person.id))
    tx.execute(delete(_outbox).where(_outbox.c.chat_id == person.id))
    tx.execute(delete(_figures).where(_figures.c.person == person.id))
    tx.execute(delete(_ratings).where(_ratings.c.person == person.id))
    tx.execute(delete(_ratings).where(_ratings.c.chat_id == person.id))


def private_channel(tx: Transaction, platform: str, user: str) -> str | None:
    query = select(_c.channel).where(_c.key == _key(platform, user, True))
    return tx.execute(query).scalar() or None


def keep_private_channel(tx: Transaction, platform: str, user: str, channel: str) -> None:
    tx.execute(update(_chats).where(_c.key == _key(platform, user, True)).values(channel=channel))


def _update(tx: Transaction, chat_id: int, **values: object) -> None:
    tx.execute(update(_chats).where(_c.id == chat_id).values(values))


def _key(platform: str, address: str, private: bool) -> str:
    return f"{platform}:{'person' if private else 'group'}:{address}"


def _chat(row: Any) -> Chat:
    chat_id, platform, address, private, name, reachable, stored, active_on = row
    preferences = Preferences(**msgspec.json.decode(stored))
    return Chat(chat_id, platform, address, private, name, reachable, preferences, active_on)


def _dump(preferences: Preferences) -> str:
    defaults = vars(Preferences())
    return json.dumps({k: v for k, v in vars(preferences).items() if v != defaults[k]})
