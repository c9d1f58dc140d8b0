"""Table documents, their next wake-up, and who belongs to them."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import bindparam, case, exists, func, insert, select, true, update

from bot.store.errors import StoreError
from bot.store.schema import ChatRow, HandRow, MemberRow, TableRow, table_of
from bot.store.transaction import Transaction


class Stored(NamedTuple):
    id: int
    namespace: str
    status: str
    version: int
    wake_at: float | None
    document: str


_tables, _members = table_of(TableRow), table_of(MemberRow)
_t, _m = _tables.c, _members.c
_read = select(*(_t[name] for name in Stored._fields))
_with_members = _read.join(_members, _m.table_id == _t.id)
_this = _t.id == bindparam("table")
_get = _read.where(_this, _t.status != "dropped")
_lock = {wait: _read.where(_this).with_for_update(skip_locked=not wait) for wait in (True, False)}
_save = update(_tables).where(_this, _t.version == bindparam("read"))
_versions = select(_t.id, _t.version).where(_t.id.in_(bindparam("tables", expanding=True)))
_in_space = _t.namespace == bindparam("space")
_due = (
    select(_t.id, _t.wake_at)
    .where(_in_space, _t.wake_at <= bindparam("now"))
    .order_by(_t.wake_at)
    .limit(bindparam("most"))
)
_next_wake = select(func.min(_t.wake_at)).where(_in_space, _t.wake_at.is_not(None))
_waiting = select(_t.id).where(
    _t.waits_for.in_(bindparam("platforms")),
    _in_space,
    _t.status == "open",
)
_wake_waiting = (
    update(_tables)
    .where(_t.id.in_(_waiting.with_for_update(skip_locked=True).scalar_subquery()))
    .values(wake_at=bindparam("now"), waits_for="")
)
_member = select(_members).where(_m.chat_id == bindparam("chat"), _m.table_id == bindparam("table"))


def get(tx: Transaction, table_id: int) -> Stored | None:
    row = tx.execute(_get, table=table_id).first()
    return Stored(*row) if row else None


def lock(tx: Transaction, table_id: int, *, wait: bool = True) -> Stored | None:
    row = tx.execute(_lock[wait], table=table_id).first()
    return Stored(*row) if row else None


def versions(tx: Transaction, table_ids: Sequence[int]) -> dict[int, int]:
    return {row.id: row.version for row in tx.execute(_versions, tables=table_ids)}


def add(tx: Transaction, namespace: str) -> Stored:
    new = insert(_tables).values(
        namespace=namespace, status="open", version=0, wake_at=0, document=""
    )
    return Stored(tx.execute(new.returning(_t.id)).scalar_one(), namespace, "open", 0, 0, "")


def save(
    tx: Transaction, read: Stored, status: str, wake_at: float | None, document: str, **census: str
) -> None:
    values = {"status": status, "wake_at": wake_at, "document": document, **census}
    saved = tx.execute(_save, table=read.id, read=read.version, version=read.version + 1, **values)
    if saved.rowcount != 1:
        raise StoreError(f"table {read.id} was changed by another process")


def due(tx: Transaction, namespace: str, now: float, most: int) -> list[tuple[int, float]]:
    return [(row.id, row.wake_at) for row in tx.execute(_due, space=namespace, now=now, most=most)]


def next_wake(tx: Transaction, namespace: str) -> float | None:
    return tx.execute(_next_wake, space=namespace).scalar()


def retry_aside(tx: Transaction, namespace: str, now: float) -> None:
    aside = _t.namespace == namespace, _t.wake_at > now, _t.status == "aside"
    tx.execute(update(_tables).where(*aside).values(wake_at=now))


def wake_waiting(tx: Transaction, namespace: str, platforms: Sequence[str], now: float) -> None:
    """Those that wait for these platforms fall due. One that is locked is left for next time."""
    tx.execute(_wake_waiting, space=namespace, platforms=list(platforms), now=now)


def mixed(tx: Transaction, namespace: str, platform: str) -> list[int]:
    """The live tables that have members on this platform and on another."""
    chats = table_of(ChatRow).c
    is_there = case((chats.platform == platform, 1), else_=0)
    query = (
        select(_t.id)
        .where(
            _t.namespace == namespace,
            _t.status == "open",
            _t.pace == "live",
            _m.table_id == _t.id,
            _m.active == true(),
        )
        .where(chats.id == _m.chat_id)
        .group_by(_t.id)
        .having(func.min(is_there) < func.max(is_there))
    )
    return list(tx.execute(query).scalars())


def unclosed(tx: Transaction, namespace: str) -> list[int]:
    query = select(_t.id).where(_t.namespace == namespace, _t.wake_at.is_not(None))
    return list(tx.execute(query).scalars())


def open_in(tx: Transaction, chat_id: int, namespace: str) -> list[Stored]:
    query = _with_members.where(_m.chat_id == chat_id, _m.active == true()).order_by(_m.table_id)
    found = map(Stored._make, tx.execute(query))
    return [table for table in found if table.namespace == namespace and table.status == "open"]


def aside_in(tx: Transaction, chat_id: int, namespace: str) -> list[int]:
    aside = _m.table_id == _t.id, _t.namespace == namespace, _t.status == "aside"
    query = select(_t.id).where(_m.chat_id == chat_id, _m.active == true(), *aside)
    return list(tx.execute(query.order_by(_t.id)).scalars())


def latest_in(tx: Transaction, chat_id: int, most: int) -> list[int]:
    """The chat's tables that are open, or closed with a finished hand, the newest first."""
    has_hands = exists().where(table_of(HandRow).c.table_id == _t.id)
    counts = (_t.status == "open") | ((_t.status == "closed") & has_hands)
    query = select(_t.id).where(_m.chat_id == chat_id, _m.table_id == _t.id, counts)
    return list(tx.execute(query.order_by(_m.table_id.desc()).limit(most)).scalars())


def blank_handles(tx: Transaction, namespace: str, person: int, account: str) -> None:
    """Those of hidden messages that hold the account's id, in documents that cannot be played.

    Any other table has dropped a person's handle when they left it, or when it closed.
    """
    handle = re.compile(f'("hidden": ?)"[^"]*{re.escape(account)}[^"]*"')
    still_seated = _with_members.where(_m.chat_id == person, _m.active == true())
    dropped = _read.where(_t.namespace == namespace, _t.status == "dropped")
    for query in (still_seated, dropped):
        holding = query.where(_t.document.contains(account, autoescape=True))
        for stored in map(Stored._make, tx.execute(holding.with_for_update(of=_tables)).all()):
            save(tx, stored, stored.status, stored.wake_at, handle.sub(r'\1""', stored.document))


def has_known(tx: Transaction, chat_id: int, table_id: int) -> bool:
    return tx.execute(_member, chat=chat_id, table=table_id).first() is not None


def members(tx: Transaction, table_id: int) -> list[int]:
    query = select(_m.chat_id).where(_m.table_id == table_id, _m.active == true())
    return list(tx.execute(query).scalars())


def set_members(tx: Transaction, table_id: int, before: set[int], after: set[int]) -> None:
    for chat_id in sorted(before ^ after):
        active = chat_id in after
        tx.execute(
            tx.upsert(_members)
            .values(chat_id=chat_id, table_id=table_id, active=active)
            .on_conflict_do_update(index_elements=_members.primary_key, set_={"active": active})
        )
