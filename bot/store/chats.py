"""Groups and people.

Locks are taken in this order: a person (`lock_person`), tables, and then the rows of chats.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import fields
from typing import Any

import msgspec
from sqlalchemy import bindparam, delete, insert, select, update

from bot.store import schema
from bot.store.schema import table_of
from bot.store.transaction import Transaction
from bot.tables.profiles import Activity, Chat, Contact, Person, Preferences

_chats, _posted = table_of(schema.ChatRow), table_of(schema.PostedRow)
_outbox, _figures = table_of(schema.OutboxRow), table_of(schema.FigureRow)
_ratings, _tables = table_of(schema.RatingRow), table_of(schema.TableRow)
_c, _t, _m = _chats.c, _tables.c, table_of(schema.MemberRow).c
_PARTS = ("preferences", "contact", "activity")
_read = select(*(_c[field.name] for field in fields(Chat)))
_by_id = _read.where(_c.id == bindparam("chat"))
_at_table = _read.where(_c.id == _m.chat_id, _m.table_id == bindparam("table"), _m.active)
_by_key = _read.where(_c.key == bindparam("key"))


def get(tx: Transaction, chat_id: int) -> Chat:
    """A chat that has been pruned reads like one that has been erased."""
    row = tx.execute(_by_id, chat=chat_id).first()
    return _chat(row) if row else _nobody(chat_id)


def at_table(tx: Transaction, table_id: int) -> list[Chat]:
    return list(map(_chat, tx.execute(_at_table, table=table_id)))


def find(tx: Transaction, platform: str, address: str, private: bool) -> Chat | None:
    row = tx.execute(_by_key, key=_key(platform, address, private)).first()
    return _chat(row) if row else None


def in_server(tx: Transaction, platform: str, server: str) -> list[Chat]:
    maybe = _c.platform == platform, _c.contact.contains(server, autoescape=True)
    found = map(_chat, tx.execute(_read.where(*maybe)))
    return [chat for chat in found if chat.contact.server == server]


def let_in_by(tx: Transaction, platform: str, group: str) -> list[Person]:
    maybe = _c.platform == platform, _c.private, _c.contact.contains(group, autoescape=True)
    found = map(_chat, tx.execute(_read.where(*maybe)))
    return [person for person in found if person.contact.let_in_by[:1] == [group]]


def add(tx: Transaction, chat: Chat) -> Chat:
    new = insert(_chats).values(
        key=_key(chat.platform, chat.address, chat.private),
        platform=chat.platform,
        address=chat.address,
        private=chat.private,
        channel="",
        last_hand_on=0,
        **_changeable(chat),
    )
    chat.id = tx.execute(new.returning(_c.id)).scalar_one()
    return chat


def lock_person(tx: Transaction, platform: str, user: str) -> None:
    """One person's requests run one after another, so what each has counted stays true."""
    tx.lock(_key(platform, user, True))


def lock_limits(tx: Transaction, chat_id: int) -> None:
    """Before counting what a group has, such as its tables, in order to add one more."""
    tx.lock(f"limits:{chat_id}")


@contextmanager
def editing(tx: Transaction, *chats: Chat) -> Iterator[None]:
    """Lock these chats and read them afresh, in place. Store what the block makes of them.

    Every table that they have been at is locked first, since a hand that settles holds its table
    and then wants their rows. So no hand is being entered for a person who is being erased.
    """
    by_id = {chat.id: chat for chat in sorted(chats, key=lambda chat: chat.id)}
    theirs = _t.id.in_(select(_m.table_id).where(_m.chat_id.in_(by_id))), _t.wake_at.is_not(None)
    tx.lock_rows(select(_t.id).where(*theirs).order_by(_t.id))
    for chat in by_id.values():
        row = tx.execute(_by_id.with_for_update(key_share=True), chat=chat.id).first()
        vars(chat).update(vars(_chat(row) if row else _nobody(chat.id)))
    yield
    for chat in by_id.values():
        if chat.platform:
            _update(tx, chat.id, **_changeable(chat))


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
    blank = _changeable(_nobody(person.id)) | dict.fromkeys(("platform", "address", "channel"), "")
    _update(tx, person.id, key=f"forgotten:{person.id}", last_hand_on=0, **blank)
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
    chat_id, platform, address, private, name, reachable, chosen, contact, activity, active_on = row
    parts = (
        msgspec.json.decode(chosen, type=Preferences),
        msgspec.json.decode(contact, type=Contact),
        msgspec.json.decode(activity, type=Activity),
    )
    return Chat(chat_id, platform, address, private, name, reachable, *parts, active_on)


def _nobody(chat_id: int) -> Chat:
    return Chat(chat_id, "", "", True, "", False, Preferences())


def _changeable(chat: Chat) -> dict[str, object]:
    parts = {name: msgspec.json.encode(getattr(chat, name)).decode() for name in _PARTS}
    return {"name": chat.name, "reachable": chat.reachable, "active_on": chat.active_on, **parts}
