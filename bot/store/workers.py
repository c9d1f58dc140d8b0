"""What running processes share: each realm's clock, who is alive, and the platforms' links."""

from sqlalchemy import bindparam, delete, select, update

from bot.store.schema import LinkRow, RealmRow, WorkerRow, table_of
from bot.store.transaction import Statement, Transaction, every_column

_realms, _workers, _links = table_of(RealmRow), table_of(WorkerRow), table_of(LinkRow)
_r, _w = _realms.c, _workers.c
_this_realm = _r.realm == bindparam("name")
_this_worker = _w.worker == bindparam("name")

_ADD_REALM, _ADD_WORKER, _ADD_LINK = (
    Statement(
        lambda upsert, table=table: (  # type: ignore[misc]
            upsert(table).values(every_column(table)).on_conflict_do_nothing()
        )
    )
    for table in (_realms, _workers, _links)
)
_LOCK_CLOCK = Statement(select(_r.beat_at, _r.beat_on).where(_this_realm).with_for_update())
_SET_CLOCK = Statement(
    update(_realms).where(_this_realm).values(beat_at=bindparam("at"), beat_on=bindparam("on"))
)
_STALE_REALMS = Statement(select(_r.realm).where(_r.realm != "", _r.beat_on < bindparam("before")))
_DROP_REALM = Statement(delete(_realms).where(_this_realm))
_BEAT = Statement(update(_workers).where(_this_worker).values(beat_at=bindparam("at")))
_SILENT = Statement(
    select(_w.worker).where(_w.realm == bindparam("realm"), _w.beat_at < bindparam("before"))
)
_DROP_WORKER = Statement(delete(_workers).where(_this_worker))
_LINKS = Statement(select(_links.c.platform, _links.c.link))
_DROP_LINK = Statement(delete(_links).where(_links.c.platform == bindparam("platform")))


def lock_clock(tx: Transaction, realm: str) -> tuple[float, float]:
    """The realm's time at its last heartbeat, and the Unix time of that beat."""
    tx.run(_ADD_REALM, realm=realm, beat_at=0, beat_on=0)
    beat_at, beat_on = tx.row(_LOCK_CLOCK, name=realm)
    return beat_at, beat_on


def beat(tx: Transaction, realm: str, worker: str, at: float, on: float) -> bool:
    """Returns whether the worker was known: one given up for dead has lost its claims."""
    tx.run(_SET_CLOCK, name=realm, at=at, on=on)
    if tx.run(_BEAT, name=worker, at=at):
        return True
    tx.run(_ADD_WORKER, worker=worker, realm=realm, beat_at=at)
    return False


def silent_since(tx: Transaction, realm: str, before: float) -> list[str]:
    return [worker for (worker,) in tx.rows(_SILENT, realm=realm, before=before)]


def remove(tx: Transaction, worker: str) -> None:
    tx.run(_DROP_WORKER, name=worker)


def stale_realms(tx: Transaction, before: float) -> list[str]:
    return [realm for (realm,) in tx.rows(_STALE_REALMS, before=before)]


def remove_realm(tx: Transaction, realm: str) -> None:
    tx.run(_DROP_REALM, name=realm)
    for worker in silent_since(tx, realm, float("inf")):
        remove(tx, worker)


def links(tx: Transaction) -> dict[str, str]:
    return dict(tx.rows(_LINKS))


def keep_link(tx: Transaction, platform: str, link: str) -> None:
    tx.run(_DROP_LINK, platform=platform)
    tx.run(_ADD_LINK, platform=platform, link=link)
