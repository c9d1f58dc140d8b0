"""What keeps a database fit for years: checks for damage, daily backups and pruning."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.clock import BEAT, DAY
from bot.manager.transactions import Transactions
from bot.manager.unit_of_work import UnitOfWork
from bot.monitoring import metrics, troubles
from bot.store import pruning
from bot.store.backup_folder import BackupFolder
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.strings import _

_RETRY_BACKUP = 3600
_CHECK_EVERY = 5  # seconds, or less often, so that checking takes no more than this share of them
_CHECK_SHARE = 0.005

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, database: Database, transactions: Transactions) -> None:
        self._database, self._transactions = database, transactions
        self._policy, self._time = transactions.worker.policy, transactions.clock.source
        self._check_at = self._back_up_at = self._prune_at = float("-inf")
        self._working = asyncio.Lock()
        self._task: asyncio.Task[None] | None = None
        self._is_stopped = False

    def start(self) -> None:
        self._task = asyncio.create_task(self._keep_up())

    def stop(self) -> None:
        """A check or a copy that is under way on its thread breaks off."""
        self._is_stopped = True
        if self._task:
            self._task.cancel()

    async def do_what_is_due(self) -> None:
        async with self._working:
            with suppress(StoreError):  # the heartbeat reports it
                if self._database.is_sqlite and not self._database.damage:
                    await asyncio.to_thread(self._look_after_the_file)
                if self._time.monotonic() >= self._prune_at:
                    await self._prune()
                    self._prune_at = self._time.monotonic() + DAY

    async def _keep_up(self) -> None:
        while True:
            await asyncio.sleep(BEAT)
            try:
                await self.do_what_is_due()
            except Exception:
                log.exception("the database's upkeep failed")
                await asyncio.sleep(_RETRY_BACKUP)

    def _look_after_the_file(self) -> None:
        self._database.check_still_there()
        # A page that the host has in its cache, or seldom reads, can be damaged unnoticed.
        if (began := self._time.monotonic()) >= self._check_at:
            spent = time.thread_time()
            self._database.check(lambda: self._is_stopped)
            self._check_at = began + max(_CHECK_EVERY, (time.thread_time() - spent) / _CHECK_SHARE)
        if self._database.backups and began >= self._back_up_at:
            self._back_up_at = began + _RETRY_BACKUP
            self._back_up(self._database.backups)

    def _back_up(self, folder: BackupFolder) -> None:
        now, most = self._time.wall(), self._policy.daily_backups
        try:
            # Asked once an hour, so half an hour early is on time.
            is_done = any(0 <= now - b.taken_on < DAY - 1800 for b in folder.kept("daily"))
            if most and not is_done:
                path = folder.take("daily", now, lambda: self._is_stopped)
                log.info("The daily backup is written and checked: %s", path)
            folder.thin_out(most, now)
        except (sqlite3.Error, OSError) as error:
            if not self._is_stopped:
                self._database.check()
                metrics.ERRORS.labels("backup").inc()
                text = _(
                    "The daily backup to {folder} failed: {cause}. I try again every hour.",
                    folder=str(folder.path),
                    cause=getattr(error, "strerror", None) or str(error),
                )
                troubles.report("backup", text)

    async def _prune(self) -> None:
        days = self._policy.retention_days
        retention = days * DAY if days else None
        await self._transactions.run(lambda w: pruning.expired(w.tx, w.namespace, w.now, w.wall))
        await self._in_steps(partial(pruning.closed_tables, retention=retention))
        await self._in_steps(pruning.slots)
        if retention:
            await self._in_steps(partial(pruning.abandoned_chats, retention=retention))

    async def _in_steps(self, step: Callable[..., int | None]) -> None:
        def take(after: int, work: UnitOfWork) -> int | None:
            return step(work.tx, after, work.wall)

        after: int | None = 0
        while after is not None:
            after = await self._transactions.run(partial(take, after))
