"""Counts and lists for the operator. None reads more documents than it shows."""

from collections.abc import Collection
from typing import Literal, NamedTuple, TypeAlias

import msgspec
from sqlalchemy import ColumnElement, case, func, select, true

from bot.store.schema import ChatRow, MemberRow, TableRow, table_of
from bot.store.transaction import Transaction
from bot.tables.profiles import Contact

Which: TypeAlias = Literal["open", "live", "slow", "aside", "closed"]

_tables, _members, _chats = table_of(TableRow), table_of(MemberRow), table_of(ChatRow)
_t, _m, _c = _tables.c, _members.c, _chats.c
_is_open = _t.status == "open"
_WHICH: dict[Which, ColumnElement[bool]] = {
    "open": _t.status.in_(["open", "aside"]),
    "live": _is_open & (_t.pace == "live"),
    "slow": _is_open & (_t.pace == "slow"),
    "aside": _t.status == "aside",
    "closed": _t.status.in_(["closed", "dropped"]),
}


class Counts(NamedTuple):
    live: int
    live_hands: int  # under way, with running clocks
    slow: int
    slow_hands: int
    set_aside: int


class ListedTable(NamedTuple):
    id: int
    status: str
    pace: str
    phase: str
    document: str


class ListedChat(NamedTuple):
    id: int
    platform: str
    address: str
    private: bool
    name: str
    reachable: bool
    contact: str
    last_hand_on: float
    open_tables: int

    @property
    def server(self) -> str:
        return msgspec.json.decode(self.contact, type=Contact).server


def counts(tx: Transaction) -> Counts:
    live, slow = _WHICH["live"], _WHICH["slow"]
    in_hand = _t.phase == "hand"
    kinds = live, live & in_hand, slow, slow & in_hand, _WHICH["aside"]
    return Counts(*(_count(tx, _t.namespace == "", kind) for kind in kinds))


def live_hands(tx: Transaction) -> int:
    return _count(tx, _t.namespace == "", _WHICH["live"], _t.phase == "hand")


def live_tables(tx: Transaction) -> list[int]:
    return list(tx.execute(select(_t.id).where(_t.namespace == "", _WHICH["live"])).scalars())


def list_tables(
    tx: Transaction, which: Which, chats: Collection[int] | None, most: int | None
) -> tuple[int, list[ListedTable]]:
    """How many there are, and the first few: those set aside, then the live ones, newest first."""
    wanted = [_t.namespace == "", _WHICH[which]]
    if chats is not None:
        theirs = select(_m.table_id).where(_m.chat_id.in_(chats))
        wanted.append(_t.id.in_(theirs if which == "closed" else theirs.where(_m.active == true())))
    urgency = case((_WHICH["aside"], 0), (_WHICH["live"], 1), else_=2)
    first = select(_t.id).where(*wanted).order_by(urgency, _t.id.desc()).limit(most)
    query = select(*(_t[name] for name in ListedTable._fields)).where(_t.id.in_(first))
    rows = map(ListedTable._make, tx.execute(query.order_by(urgency, _t.id.desc())))
    return _count(tx, *wanted), list(rows)


def list_chats(
    tx: Transaction,
    most: int | None,
    *,
    private: bool | None,
    search: str,
    addresses: Collection[str] | None,
    other_than: str,
) -> tuple[int, list[ListedChat]]:
    """How many there are, and those that played last. `other_than` is a platform."""
    wanted: list[ColumnElement[bool]] = [
        _c.platform.not_in(["", other_than]),  # the erased have none
        # A group that has moved can have a second row, and a server's settings have one.
        _c.private | ~(_c.key.like("moved:%") | _c.address.like("server:%")),
    ]
    if private is not None:
        wanted.append(_c.private == private)
    if search:
        platform, _colon, address = search.rpartition(":")
        has_id = _c.address.contains(address, autoescape=True)
        is_named = _c.name.icontains(search, autoescape=True)
        wanted.insert(0, is_named | (has_id & (_c.platform == platform) if platform else has_id))
    if addresses is not None:
        wanted.append(_c.address.in_(addresses))
    open_tables = select(func.count()).where(_m.chat_id == _c.id, _m.active == true())
    query = select(*(_c[name] for name in ListedChat._fields[:-1]), open_tables.scalar_subquery())
    listed: list[ListedChat] = []
    # Most are people who have had no table in private, and they need no sorting.
    for part, order in ((_c.last_hand_on > 0, _c.last_hand_on), (_c.last_hand_on == 0, _c.id)):
        room = None if most is None else most - len(listed)
        first = select(_c.id).where(part, *wanted).order_by(order.desc()).limit(room)
        rows = tx.execute(query.where(_c.id.in_(first)).order_by(order.desc()))
        listed += map(ListedChat._make, rows)
    if len(listed) != most:
        return len(listed), listed
    return tx.execute(select(func.count()).where(*wanted)).scalar_one(), listed


def _count(tx: Transaction, *wanted: ColumnElement[bool]) -> int:
    return int(tx.execute(select(func.count()).select_from(_tables).where(*wanted)).scalar_one())
