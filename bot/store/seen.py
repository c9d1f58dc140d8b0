"""Remembers which events have been dealt with, since platforms repeat them."""

import hashlib
from collections.abc import Callable
from functools import cache

from sqlalchemy import Executable, Table, bindparam, delete, select

from bot.store.schema import SeenRow, table_of
from bot.store.transaction import Transaction, Upsert

KEPT_FOR = 48 * 3600  # longer than a platform goes on repeating an event

_seen = table_of(SeenRow)


def is_new(tx: Transaction, key: str, now: float, within: float = KEPT_FOR) -> bool:
    """False if the key was last new less than `within` seconds ago."""
    digest = hashlib.blake2b(key.encode(errors="replace"), digest_size=8).digest()
    values = {"digest": int.from_bytes(digest, signed=True), "seen_on": now}
    return tx.execute(_note(tx.upsert), before=now - within, **values).first() is not None


@cache
def _note(upsert: Callable[[Table], Upsert]) -> Executable:
    new = upsert(_seen)
    return new.on_conflict_do_update(
        index_elements=_seen.primary_key,
        set_={"seen_on": new.excluded.seen_on},
        where=_seen.c.seen_on < bindparam("before"),
    ).returning(_seen.c.digest)


def prune(tx: Transaction, now: float) -> None:
    old = select(_seen.c.digest).where(_seen.c.seen_on < now - KEPT_FOR).limit(2000)
    tx.execute(delete(_seen).where(_seen.c.digest.in_(old)))
