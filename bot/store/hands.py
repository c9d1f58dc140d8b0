"""Finished hands."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import bindparam, insert, select

from bot.store.schema import ChatHandRow, HandRow, table_of
from bot.store.transaction import Statement, Transaction, every_column
from games.shuffle import commitment


class StoredHand(NamedTuple):
    table_id: int
    number: int
    game: str
    unit: str
    finished_on: float
    players: str
    fresh: str
    record: str


_hands, _counted = table_of(HandRow), table_of(ChatHandRow)
_h = _hands.c
_read = select(*(_h[name] for name in StoredHand._fields))
_of_table = _read.where(_h.table_id == bindparam("table"))

_ADD = Statement(insert(_hands).values(every_column(_hands)).returning(_h.id))
_ONE = Statement(_of_table.where(_h.number == bindparam("number")))
_ALL = Statement(_of_table.order_by(_h.number))
_LATEST = Statement(
    _read.join(_counted, _counted.c.hand_id == _h.id)
    .where(_counted.c.chat_id == bindparam("chat"))
    .order_by(_counted.c.hand_id.desc())
    .limit(bindparam("most"))
)


def add(tx: Transaction, hand: StoredHand) -> int:
    return int(tx.row(_ADD, **hand._asdict())[0])


def get(tx: Transaction, table_id: int, number: int) -> StoredHand | None:
    row = tx.row(_ONE, table=table_id, number=number)
    return StoredHand(*row) if row else None


def of_table(tx: Transaction, table_id: int) -> list[StoredHand]:
    return [StoredHand(*row) for row in tx.rows(_ALL, table=table_id)]


def latest_in(tx: Transaction, chat_id: int, most: int) -> list[StoredHand]:
    return [StoredHand(*row) for row in tx.rows(_LATEST, chat=chat_id, most=most)]


def exported(hand: Any, table: Mapping[str, Any]) -> dict[str, Any]:
    """The record of a row of `hands`, given its table's parsed document (empty if unreadable)."""
    record = {**json.loads(hand.record), "table": str(hand.table_id), "hand": hand.number}
    if "secret" in table:
        record["proof"] = {"commitment": commitment(table["secret"]), "fresh": hand.fresh}
        if table.get("closed") and table.get("reveal", True):
            record["proof"]["secret"] = table["secret"]
    return record
