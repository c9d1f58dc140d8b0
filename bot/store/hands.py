"""Finished hands."""

import json
from collections.abc import Mapping
from typing import Any, NamedTuple

from sqlalchemy import func, insert, select

from bot.store.schema import ChatHandRow, HandRow, table_of
from bot.store.transaction import Transaction
from games.records import Record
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
    chosen: str
    sums: str

    @property
    def seated(self) -> list[int]:
        """Its players, by seat."""
        return list(json.loads(self.players))

    @property
    def gains(self) -> dict[int, int]:
        """By player, in the order of the seats. It needs no game, which may be uninstalled."""
        return dict(zip(self.seated, json.loads(self.record)["result"], strict=True))

    def as_record(self) -> Record:
        return Record.from_json(json.loads(self.record))


_hands, _counted = table_of(HandRow), table_of(ChatHandRow)
_h = _hands.c
_read = select(*(_h[name] for name in StoredHand._fields))


def add(tx: Transaction, hand: StoredHand) -> int:
    return int(tx.execute(insert(_hands).values(hand._asdict()).returning(_h.id)).scalar_one())


def get(tx: Transaction, table_id: int, number: int) -> StoredHand | None:
    row = tx.execute(_read.where(_h.table_id == table_id, _h.number == number)).first()
    return StoredHand(*row) if row else None


def of_table(tx: Transaction, table_id: int) -> list[StoredHand]:
    query = _read.where(_h.table_id == table_id).order_by(_h.number)
    return [StoredHand(*row) for row in tx.execute(query)]


def latest_of(tx: Transaction, table_id: int, person: int, most: int) -> list[StoredHand]:
    """Those into which the person was dealt, in the order of play."""
    listed = func.replace(func.replace(_h.players, "[", " "), "]", ",")
    query = _read.where(_h.table_id == table_id, listed.contains(f" {person},"))
    rows = tx.execute(query.order_by(_h.number.desc()).limit(most)).all()
    return [StoredHand(*row) for row in reversed(rows)]


def last_finished_on(tx: Transaction, table_id: int) -> float:
    query = select(_h.finished_on).where(_h.table_id == table_id)
    return tx.execute(query.order_by(_h.number.desc()).limit(1)).scalar() or 0


def latest_in(tx: Transaction, chat_id: int, most: int) -> list[StoredHand]:
    query = (
        _read.join(_counted, _counted.c.hand_id == _h.id)
        .where(_counted.c.chat_id == chat_id)
        .order_by(_counted.c.hand_id.desc())
        .limit(most)
    )
    return [StoredHand(*row) for row in tx.execute(query)]


def exported(hand: Any, table: Mapping[str, Any]) -> dict[str, Any]:
    """The record of a row of `hands`, given its table's parsed document (empty if unreadable)."""
    record = {**json.loads(hand.record), "table": str(hand.table_id), "hand": hand.number}
    if "secret" not in table:
        return record
    given_up = table.get("restores", {}).get("secrets", [])
    earlier = sum(last < hand.number for last, _secret in given_up)
    secret = [*(secret for _last, secret in given_up), table["secret"]][earlier]
    if earlier:  # one seal stands for one table's deals, so those after a restore are another's
        record["table"] += f".{earlier + 1}"
    record["proof"] = {"commitment": commitment(secret), "fresh": hand.fresh}
    is_closed = isinstance(phase := table.get("phase"), dict) and phase["type"] == "closed"
    if is_closed and table.get("reveal", True):
        record["proof"]["secret"] = secret
    return record
