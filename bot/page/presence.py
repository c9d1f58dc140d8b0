"""Tells the tables who has their page in sight, and which prompts it has shown."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from bot.manager.table_manager import TableManager
from bot.manager.transactions import Transactions
from bot.manager.unit_of_work import BrokenTable, TableBusy, UnitOfWork
from bot.store import pages, workers
from bot.store.errors import StoreError
from bot.store.pages import InSight
from bot.store.transaction import DATABASE_ERRORS
from bot.tables.errors import Refused
from bot.tables.prompts import Receipt

_GLANCE_AWAY = 2  # seconds, for which the chat is not troubled. A reload takes no longer
_TIME_TO_COME_BACK = 5  # for the pages of a worker that has been restarted
_UNSEEN_AFTER_A_DEATH = 15  # it takes that long to give a worker up, and its pages with it
_AT_ONCE = 50

log = logging.getLogger(__name__)


class Presence:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions, self._time = transactions, transactions.clock.source
        self._started_at = self._time.monotonic()
        self._leaving: dict[InSight, float] = {}  # when each was last known to be in sight
        self._shown: list[tuple[int, Receipt]] = []

    def expect(self, page: InSight) -> None:
        """It is about to arrive, and leaves again unless it stays: a commit may go unanswered."""
        self._leaving[page] = self._time.monotonic()

    def stay(self, page: InSight) -> None:
        self._leaving.pop(page, None)

    def leave(self, page: InSight, silent_for: float = 0) -> None:
        self._leaving.setdefault(page, self._time.monotonic() - silent_for)

    def note_shown(self, page: InSight, serial: int) -> None:
        self._shown.append((page.table_id, Receipt("page", page.person, serial, "shown")))

    async def store_receipts(self) -> None:
        """All in one transaction. Those for a table that is locked wait for the next."""
        shown, self._shown = self._shown, []
        try:
            shown = (
                await self._transactions.run(partial(_acknowledge, shown=shown)) if shown else []
            )
        finally:
            self._shown += shown

    async def store_departures(self) -> None:
        """Side by side, or on a busy host each would wait its turn behind all the moves."""
        now = self._time.monotonic()
        gone = [(page, at) for page, at in list(self._leaving.items()) if now - at >= _GLANCE_AWAY]
        departures = [self._store_departure(*each) for each in gone[:_AT_ONCE]]
        if now - self._started_at >= _TIME_TO_COME_BACK:
            departures.append(self._store_orphans())
        await asyncio.gather(*departures)

    async def _store_departure(self, page: InSight, since: float) -> None:
        with suppress(StoreError):  # it is tried again at the next heartbeat
            await self._transactions.run(partial(self._depart, page=page, since=since))
            if self._leaving.get(page) == since:
                del self._leaving[page]

    async def _store_orphans(self) -> None:
        leave = partial(_leave, unseen_for=_UNSEEN_AFTER_A_DEATH)
        with suppress(StoreError):
            orphans = await self._transactions.run(_orphans)
            await asyncio.gather(*(self._transactions.run(partial(leave, page=p)) for p in orphans))

    def _depart(self, work: UnitOfWork, page: InSight, since: float) -> None:
        with suppress(BrokenTable):
            work.lock(page.table_id)  # first, as the page may be coming back at this moment
        if self._leaving.get(page) == since:
            _leave(work, page, self._time.monotonic() - since)


def arrive(work: UnitOfWork, page: InSight) -> None:
    with suppress(Refused):  # the table has closed
        TableManager(work).open_page(page.table_id, page.person)
        pages.add(work.tx, page, work.namespace, work.worker.id)


def _leave(work: UnitOfWork, page: InSight, unseen_for: float) -> None:
    with suppress(BrokenTable):
        work.lock(page.table_id)  # so that two workers cannot each count on the other's page
    if not pages.remove(work.tx, page):
        return
    try:
        with suppress(Refused, BrokenTable), work.undone_on(Exception):
            TableManager(work).leave_page(page.table_id, page.person, unseen_for)
    except DATABASE_ERRORS:
        raise
    except Exception:  # the page is gone all the same. The table is set aside when it next wakes
        log.exception("a table was passed over", extra={"table": page.table_id})


def _orphans(work: UnitOfWork) -> list[InSight]:
    alive = {work.worker.id, *workers.connections(work.tx, work.namespace)}
    return pages.orphans(work.tx, work.namespace, alive, _AT_ONCE)


def _acknowledge(work: UnitOfWork, shown: list[tuple[int, Receipt]]) -> list[tuple[int, Receipt]]:
    manager, untold = TableManager(work), []
    for table_id, receipt in shown:
        try:
            manager.acknowledge(table_id, receipt)
        except TableBusy:
            untold.append((table_id, receipt))
    return untold
