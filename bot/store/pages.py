"""Which seated people have their table's page in sight, and which worker serves each page."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, delete, select

from bot.store.schema import PageRow, WorkerRow, table_of
from bot.store.transaction import Transaction

_pages = table_of(PageRow)
_p = _pages.c
_remove = delete(_pages).where(_p.page == bindparam("name"), _p.table_id == bindparam("table"))
_others = select(_p.page).where(_p.table_id == bindparam("table"), _p.person == bindparam("who"))
_workers = select(_p.worker).distinct()


class InSight(NamedTuple):
    page: str
    table_id: int
    person: int


def add(tx: Transaction, page: InSight, namespace: str, worker: str) -> None:
    new = tx.upsert(_pages).on_conflict_do_nothing()
    tx.execute(new, namespace=namespace, worker=worker, **page._asdict())


def remove(tx: Transaction, page: InSight) -> bool:
    """Returns whether it was that person's last at the table."""
    tx.execute(_remove, name=page.page, table=page.table_id)
    return tx.execute(_others, table=page.table_id, who=page.person).first() is None


def has_lost_a_worker(tx: Transaction, table_id: int, person: int, before: float) -> bool:
    """Whether a page of theirs was served by one that has not beaten since then."""
    workers = table_of(WorkerRow).c
    beating = select(workers.worker).where(workers.beat_at >= before)
    lost = _others.where(_p.worker.not_in(beating))
    return tx.execute(lost, table=table_id, who=person).first() is not None


def orphans(tx: Transaction, namespace: str, alive: Collection[str], most: int) -> list[InSight]:
    """Those whose worker has gone."""
    gone = set(tx.execute(_workers).scalars()).difference(alive)
    query = select(_p.page, _p.table_id, _p.person).where(
        _p.namespace == namespace, _p.worker.in_(gone)
    )
    return list(map(InSight._make, tx.execute(query.limit(most)))) if gone else []
