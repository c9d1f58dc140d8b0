"""PostgreSQL's last daily backup, by which workers on several machines agree who takes the next."""

from pathlib import Path

from sqlalchemy import func, select, update

from bot.store.backup_folder import Backup
from bot.store.schema import BackupRow, table_of
from bot.store.transaction import Transaction

_TIME_TO_FINISH = 1800

_backups = table_of(BackupRow)
_b = _backups.c


def claim(tx: Transaction, now: float, interval: float) -> bool:
    """Whether one is due, and this worker is the first to see it."""
    new = tx.upsert(_backups).values(occasion="daily", begun_on=0, taken_on=0, path="")
    tx.execute(new.on_conflict_do_nothing())
    is_due = func.abs(now - _b.taken_on) > interval, func.abs(now - _b.begun_on) > _TIME_TO_FINISH
    return bool(tx.execute(update(_backups).where(*is_due).values(begun_on=now)).rowcount)


def release(tx: Transaction, taken: Backup | None) -> None:
    """After a failure, any worker may try."""
    news = {"taken_on": taken.taken_on, "path": str(taken.path)} if taken else {}
    tx.execute(update(_backups).values(begun_on=0, **news))


def read(tx: Transaction) -> Backup | None:
    row = tx.execute(select(_backups).where(_b.path != "")).first()
    return Backup(row.taken_on, Path(row.path)) if row else None
