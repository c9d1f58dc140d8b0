"""Table documents, their next wake-up, and who belongs to them."""

from typing import NamedTuple

from sqlalchemy import bindparam, func, insert, select, true, update

from bot.store.database import StoreError
from bot.store.schema import MemberRow, TableRow, table_of
from bot.store.transaction import Statement, Transaction, every_column


class Stored(NamedTuple):
    id: int
    realm: str
    status: str
    version: int
    wake_at: float | None
    document: str


_tables, _members = table_of(TableRow), table_of(MemberRow)
_t, _m = _tables.c, _members.c
_read = select(*(_t[name] for name in Stored._fields))
_this = _t.id == bindparam("table")
_in_realm = _t.realm == bindparam("realm")
_of_chat = _read.join(_members, _m.table_id == _t.id).where(_m.chat_id == bindparam("chat"))

_GET = Statement(_read.where(_this))
_LOCK = Statement(_read.where(_this).with_for_update())
_LOCK_IF_FREE = Statement(_read.where(_this).with_for_update(skip_locked=True))
_ADD = Statement(insert(_tables).values(every_column(_tables)).returning(_t.id))
_SAVE = Statement(
    update(_tables)
    .where(_this, _t.version == bindparam("read"))
    .values(version=_t.version + 1, **{c: bindparam(c) for c in ("status", "wake_at", "document")})
)
_DUE = Statement(
    select(_t.id, _t.wake_at)
    .where(_in_realm, _t.wake_at <= bindparam("now"))
    .order_by(_t.wake_at)
    .limit(bindparam("most"))
)
_NEXT_WAKE = Statement(select(func.min(_t.wake_at)).where(_in_realm, _t.wake_at.is_not(None)))
_UNCLOSED = Statement(select(_t.id).where(_in_realm, _t.wake_at.is_not(None)))
_ACTIVE = Statement(_of_chat.where(_m.active == true()).order_by(_m.table_id))
_RECENT = Statement(_of_chat.order_by(_m.table_id.desc()).limit(10))
_IS_MEMBER = Statement(
    select(_m.active).where(_m.chat_id == bindparam("chat"), _m.table_id == bindparam("table"))
)
_MEMBERS = Statement(
    select(_m.chat_id).where(_m.table_id == bindparam("table"), _m.active == true())
)
_SET_MEMBER = Statement(
    lambda upsert: (
        upsert(_members)
        .values(every_column(_members))
        .on_conflict_do_update(
            index_elements=[_m.chat_id, _m.table_id], set_={"active": bindparam("active")}
        )
    )
)


def get(tx: Transaction, table_id: int) -> Stored | None:
    row = tx.row(_GET, table=table_id)
    return Stored(*row) if row else None


def lock(tx: Transaction, table_id: int, *, wait: bool = True) -> Stored | None:
    row = tx.row(_LOCK if wait else _LOCK_IF_FREE, table=table_id)
    return Stored(*row) if row else None


def add(tx: Transaction, realm: str) -> Stored:
    (table_id,) = tx.row(_ADD, realm=realm, status="open", version=0, wake_at=0, document="")
    return Stored(table_id, realm, "open", 0, 0, "")


def save(tx: Transaction, read: Stored, status: str, wake_at: float | None, document: str) -> None:
    changed = tx.run(
        _SAVE, table=read.id, read=read.version, status=status, wake_at=wake_at, document=document
    )
    if changed != 1:
        raise StoreError(f"table {read.id} was changed by another process")


def due(tx: Transaction, realm: str, now: float, most: int) -> list[tuple[int, float]]:
    return tx.rows(_DUE, realm=realm, now=now, most=most)


def next_wake(tx: Transaction, realm: str) -> float | None:
    wake_at: float | None = tx.row(_NEXT_WAKE, realm=realm)[0]
    return wake_at


def unclosed(tx: Transaction, realm: str) -> list[int]:
    return [table_id for (table_id,) in tx.rows(_UNCLOSED, realm=realm)]


def open_in(tx: Transaction, chat_id: int, realm: str) -> list[Stored]:
    found = map(Stored._make, tx.rows(_ACTIVE, chat=chat_id))
    return [table for table in found if table.realm == realm and table.status == "open"]


def latest_in(tx: Transaction, chat_id: int) -> list[Stored]:
    """The chat's last few tables, open or closed, the newest first."""
    found = map(Stored._make, tx.rows(_RECENT, chat=chat_id))
    return [table for table in found if table.status != "aside"]


def has_known(tx: Transaction, chat_id: int, table_id: int) -> bool:
    return tx.row(_IS_MEMBER, chat=chat_id, table=table_id) is not None


def members(tx: Transaction, table_id: int) -> list[int]:
    return [chat_id for (chat_id,) in tx.rows(_MEMBERS, table=table_id)]


def set_members(tx: Transaction, table_id: int, before: set[int], after: set[int]) -> None:
    changed = sorted(before ^ after)
    rows = [{"chat_id": c, "table_id": table_id, "active": c in after} for c in changed]
    tx.run_each(_SET_MEMBER, rows)
