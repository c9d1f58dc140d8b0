"""Invitation codes, one at a time for each table."""

from sqlalchemy import bindparam, delete, insert, select

from bot.store.schema import InviteRow, table_of
from bot.store.transaction import Statement, Transaction, every_column

_invites = table_of(InviteRow)
_i = _invites.c
_of_table = _i.table_id == bindparam("table")
_valid = _i.expires_on > bindparam("now")

_ADD = Statement(insert(_invites).values(every_column(_invites)))
_CURRENT = Statement(select(_i.code, _i.expires_on).where(_of_table, _valid))
_TABLE = Statement(select(_i.table_id).where(_i.code == bindparam("code"), _valid))
_WITHDRAW = Statement(delete(_invites).where(_of_table))


def issue(tx: Transaction, table_id: int, code: str, expires_on: float) -> None:
    withdraw(tx, table_id)
    tx.run(_ADD, table_id=table_id, code=code, expires_on=expires_on)


def current(tx: Transaction, table_id: int, now: float) -> tuple[str, float] | None:
    row: tuple[str, float] | None = tx.row(_CURRENT, table=table_id, now=now)
    return row


def table_for(tx: Transaction, code: str, now: float) -> int | None:
    row = tx.row(_TABLE, code=code, now=now)
    return row[0] if row else None


def withdraw(tx: Transaction, table_id: int) -> None:
    tx.run(_WITHDRAW, table=table_id)
