"""Claims messages from the outbox for the schedulers, and records what they have done."""

import asyncio
import logging
from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TypeAlias

from bot.chat import Event, Platform
from bot.delivery.reach import Reach
from bot.delivery.receipts import Receipts, Report
from bot.delivery.scheduler import Scheduler
from bot.delivery.scrolling import ScrollTracker
from bot.delivery.sender import Services
from bot.manager import contacts
from bot.manager.table_manager import TableManager
from bot.manager.transactions import Transactions
from bot.manager.unit_of_work import TableBusy, UnitOfWork
from bot.messages.slots import player_in, table_in
from bot.pictures.renderer import Renderer
from bot.store import outbox
from bot.store.errors import StoreError
from bot.tables.errors import Refused

_CLAIMED_AT_ONCE = 500
_RECORD_WITHIN = 0.1  # seconds for which receipts wait to share the transaction of a claim

Change: TypeAlias = Callable[[UnitOfWork], None]

log = logging.getLogger(__name__)


class Dispatcher:
    def __init__(
        self, transactions: Transactions, platforms: Iterable[Platform], renderer: Renderer
    ) -> None:
        self._transactions, self._receipts = transactions, Receipts()
        self.scrolling = ScrollTracker()
        common = transactions.worker, transactions.clock, renderer, self._receipts, self.scrolling
        self.schedulers = {
            platform.name: Scheduler(Services(platform, *common, Reach()), self._on_progress)
            for platform in platforms
        }
        self._sending: set[str] = set()  # the platforms for which this worker is the sender
        self._in_doubt: set[str] = set()  # those with rows that are claimed, but held by nobody
        self._held: dict[int, str] = {}  # by row, its platform: until its end has been recorded
        self._task: asyncio.Task[None] | None = None
        self._exchanged = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None
        self._is_wanted = self._is_stopped = False

    @property
    def is_idle(self) -> bool:
        is_working = _is_running(self._task) or (self._sending and self._receipts.reports)
        return not is_working and all(each.is_idle for each in self.schedulers.values())

    async def finish(self) -> None:
        """Wait until all that it has been woken for is delivered and recorded."""
        while not self.is_idle:
            self._exchanged.clear()
            await self._exchanged.wait()

    def cannot_edit_reply(self, event: Event) -> bool:
        """Only the worker that gave a hidden reply can change it, so that must be the sender."""
        platform = self.schedulers[event.place.platform].services.platform
        return platform.traits.hidden_stays_with_worker and platform.name not in self._sending

    def send_for(self, platforms: Collection[str]) -> None:
        """Take these over, and leave the others to whichever worker has them now."""
        for lost in self._sending.difference(platforms):
            self.schedulers[lost].stop()
            self._held = {row: name for row, name in self._held.items() if name != lost}
        self._in_doubt |= set(platforms) - self._sending
        self._sending = set(platforms)
        self._exchanged.set()

    def wake(self) -> None:
        """There may be something to record or to claim."""
        self._is_wanted = True
        if self._sending and not self._is_stopped and not _is_running(self._task):
            self._task = asyncio.create_task(self._keep_exchanging())
            self._task.add_done_callback(lambda _task: self._exchanged.set())

    def _on_progress(self, is_idle: bool) -> None:
        if is_idle:
            self.wake()
        elif self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(_RECORD_WITHIN, self.wake)

    async def stop(self) -> None:
        self._is_stopped = True
        if self._task:
            await self._task
        self.send_for(())
        await self._transactions.run(partial(_record, receipts=self._receipts))

    async def _keep_exchanging(self) -> None:
        while self._is_wanted and not self._is_stopped:
            if self._timer:
                self._timer.cancel()
            self._is_wanted, self._timer = False, None
            receipts, doubted, self._in_doubt = self._receipts.take(), self._in_doubt, set()
            idle = {name: scheduler.idle_chats for name, scheduler in self.schedulers.items()}
            reclaims = {platform: platform in doubted for platform in self._sending}
            try:
                # First, or the table would hear of each both as a loss and as a refusal.
                await self._run_each(partial(_lose_hidden, *lost) for lost in receipts.lost_hidden)
                entries, untold = await self._transactions.run(
                    partial(_exchange, receipts, reclaims)
                )
            except Exception as error:
                if not isinstance(error, StoreError):
                    log.exception("the outbox could not be read")
                receipts.add(self._receipts.take())
                self._receipts.add(receipts)
                self._in_doubt |= self._sending  # the claim may have been committed all the same
                return  # the next heartbeat tries again
            if untold:
                self._receipts.reports += untold
                self._on_progress(is_idle=False)
            for row in _done_rows(receipts, untold):
                self._held.pop(row, None)
            for name, scheduler in self.schedulers.items():
                scheduler.forget(idle[name])
                self._hand_out(name, entries)
            await self._tell_of_chats(receipts)
            self._is_wanted |= len(entries) >= _CLAIMED_AT_ONCE

    def _hand_out(self, platform: str, entries: list[outbox.Entry]) -> None:
        if platform in self._sending:
            new = [e for e in entries if e.place.platform == platform and e.id not in self._held]
            self._held |= dict.fromkeys((entry.id for entry in new), platform)
            self.schedulers[platform].add(new)

    async def _tell_of_chats(self, receipts: Receipts) -> None:
        changes: list[Change] = [
            *(partial(contacts.reached, chat_id=c, thread=t) for c, t in receipts.opened),
            *(partial(contacts.refused_by, chat_id=chat) for chat in receipts.closed_chats),
            *(
                partial(contacts.refused_in_thread, chat_id=chat, thread=thread)
                for chat, thread in receipts.closed_threads
            ),
            *(
                partial(contacts.follow_move, platform=place.platform, old=place.chat, new=new)
                for place, new in receipts.moved
            ),
        ]
        try:
            await self._run_each(changes)
        except StoreError:  # the next heartbeat repeats them all, which does no harm
            self._receipts.add(replace(receipts, finished=[], posts={}, reports=[]))

    async def _run_each(self, changes: Iterable[Change]) -> None:
        """Each in a transaction of its own, so that trouble at one table stops no other."""
        for change in changes:
            try:
                await self._transactions.run(change)
            except StoreError:
                raise
            except Exception:
                log.exception("a change to a chat was not stored")  # its next message finds out


def _is_running(task: asyncio.Task[None] | None) -> bool:
    return task is not None and not task.done()


def _exchange(
    receipts: Receipts, reclaims: dict[str, bool], work: UnitOfWork
) -> tuple[list[outbox.Entry], list[Report]]:
    untold, entries = _record(work, receipts), []
    for platform, reclaim in reclaims.items():
        if reclaim:
            outbox.release(work.tx, work.namespace, platform)
        entries += outbox.claim(work.tx, work.namespace, platform, work.worker.id, _CLAIMED_AT_ONCE)
    return entries, untold


def _lose_hidden(slot: str, hidden: str, work: UnitOfWork) -> None:
    with suppress(Refused):  # the table has closed, or the player has left
        TableManager(work).lose_hidden(table_in(slot), player_in(slot), hidden)


def _record(work: UnitOfWork, receipts: Receipts) -> list[Report]:
    """Returns the reports for tables that are locked, as delivery must not wait for one table."""
    manager, untold = TableManager(work), []
    for report in receipts.reports:
        try:
            manager.acknowledge(report.table, report.receipt)
        except TableBusy:
            untold.append(report)
    outbox.remove(work.tx, _done_rows(receipts, untold))
    outbox.record_posts(work.tx, receipts.posts)
    return untold


def _done_rows(receipts: Receipts, untold: list[Report]) -> list[int]:
    told = [report for report in receipts.reports if report not in untold]
    return receipts.finished + [row for report in told for row in report.rows]
