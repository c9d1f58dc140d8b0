"""Remembers which events have been dealt with, since platforms repeat them."""

import hashlib

from sqlalchemy import bindparam, delete, select

from bot.store.schema import SeenRow, table_of
from bot.store.transaction import Statement, Transaction, every_column

KEPT_FOR = 48 * 3600  # twice as long as Telegram keeps an update

_seen = table_of(SeenRow)
_old = select(_seen.c.digest).where(_seen.c.seen_on < bindparam("before")).limit(2000)

_ADD = Statement(lambda upsert: upsert(_seen).values(every_column(_seen)).on_conflict_do_nothing())
_PRUNE = Statement(delete(_seen).where(_seen.c.digest.in_(_old)))


def is_new(tx: Transaction, key: str, now: float) -> bool:
    digest = hashlib.blake2b(key.encode(errors="replace"), digest_size=8).digest()
    return tx.run(_ADD, digest=int.from_bytes(digest, signed=True), seen_on=now) == 1


def prune(tx: Transaction, now: float) -> None:
    tx.run(_PRUNE, before=now - KEPT_FOR)
