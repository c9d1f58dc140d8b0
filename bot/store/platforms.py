"""What all workers know of each platform: its outages, its load, and who sends to it."""

from typing import NamedTuple

from sqlalchemy import select

from bot.store.schema import PlatformRow, table_of
from bot.store.transaction import Transaction
from bot.tables.context import Availability

_platforms = table_of(PlatformRow)
_p = _platforms.c


class Shared(NamedTuple):
    sender: str = ""
    availability: Availability = Availability()
    since_on: float = 0  # when it last went down or came up


def read(tx: Transaction, namespace: str) -> dict[str, Shared]:
    rows = tx.execute(select(_platforms).where(_p.namespace == namespace))
    return {
        r.platform: Shared(r.sender, Availability(r.down_at, r.lost, r.load), r.since_on)
        for r in rows
    }


def save(tx: Transaction, namespace: str, platform: str, shared: Shared) -> None:
    values = {"sender": shared.sender, "since_on": shared.since_on, **shared.availability._asdict()}
    new = tx.upsert(_platforms).values(namespace=namespace, platform=platform, **values)
    tx.execute(new.on_conflict_do_update(index_elements=_platforms.primary_key, set_=values))
