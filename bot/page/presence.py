"""Tells the tables who has their page in sight, and which prompts it has shown."""

from contextlib import suppress
from functools import partial

from bot.manager.table_manager import TableManager
from bot.manager.transactions import Transactions
from bot.manager.unit_of_work import BrokenTable, TableBusy, UnitOfWork
from bot.store import pages, workers
from bot.store.pages import InSight
from bot.tables.errors import Refused
from bot.tables.prompts import Receipt

_GLANCE_AWAY = 2  # seconds, for which the chat is not troubled. A reload takes no longer
_TIME_TO_COME_BACK = 5  # for the pages of a worker that has been restarted
_UNSEEN_AFTER_A_DEATH = 15  # it takes that long to give a worker up, and its pages with it
_ORPHANS_AT_ONCE = 50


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
        now = self._time.monotonic()
        for page, since in list(self._leaving.items()):
            if now - since >= _GLANCE_AWAY and page in self._leaving:
                await self._transactions.run(partial(self._depart, page=page, since=since))
                if self._leaving.get(page) == since:
                    del self._leaving[page]
        if now - self._started_at >= _TIME_TO_COME_BACK:
            for page in await self._transactions.run(_orphans):
                leaving = partial(_leave, page=page, unseen_for=_UNSEEN_AFTER_A_DEATH)
                await self._transactions.run(leaving)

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
    if pages.remove(work.tx, page):
        with suppress(Refused, BrokenTable):
            TableManager(work).leave_page(page.table_id, page.person, unseen_for)


def _orphans(work: UnitOfWork) -> list[InSight]:
    alive = {work.worker.id, *workers.connections(work.tx, work.namespace)}
    return pages.orphans(work.tx, work.namespace, alive, _ORPHANS_AT_ONCE)


def _acknowledge(work: UnitOfWork, shown: list[tuple[int, Receipt]]) -> list[tuple[int, Receipt]]:
    manager, untold = TableManager(work), []
    for table_id, receipt in shown:
        try:
            manager.acknowledge(table_id, receipt)
        except TableBusy:
            untold.append((table_id, receipt))
    return untold
