"""What keeps a database fit for years: checks for damage, daily backups and pruning."""

import asyncio
import logging
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from bot.clock import BEAT, DAY
from bot.manager.transactions import Transactions
from bot.manager.unit_of_work import UnitOfWork
from bot.monitoring import metrics, troubles
from bot.store import backup, last_backup, pruning, sqlite_files
from bot.store.backup_folder import Backup
from bot.store.database import Database
from bot.store.errors import BackupFailed, StoreError
from bot.strings import _

_RETRY_BACKUP = 3600
_BACKUP_EVERY = DAY - _RETRY_BACKUP / 2  # it is asked once an hour, so this is on time
_EMPTY_LOG_EVERY = 600
_CHECK_EVERY = 5
_CHECK_SHARE = 0.005  # of a core, which a large file keeps to by being checked less often

log = logging.getLogger(__name__)


class Upkeep:
    def __init__(self, database: Database, transactions: Transactions) -> None:
        self._database, self._transactions = database, transactions
        self._policy, self._time = transactions.worker.policy, transactions.clock.source
        self._check_at = self._back_up_at = self._prune_at = self._empty_log_at = float("-inf")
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
                if self._database.damage:
                    return
                if self._database.file:
                    await asyncio.to_thread(self._look_after, self._database.file)
                if self._time.monotonic() >= self._back_up_at:
                    began = self._time.monotonic()
                    await self._back_up()
                    self._back_up_at = began + _RETRY_BACKUP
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

    def _look_after(self, file: Path) -> None:
        self._database.check_still_there()
        # A page that the host has in its cache, or seldom reads, can be damaged unnoticed.
        if (began := self._time.monotonic()) >= self._check_at:
            spent = time.thread_time()
            self._database.check(lambda: self._is_stopped)
            self._check_at = began + max(_CHECK_EVERY, (time.thread_time() - spent) / _CHECK_SHARE)
        if began >= self._empty_log_at:
            self._empty_log_at = began + _EMPTY_LOG_EVERY
            sqlite_files.empty_log(file)

    async def _back_up(self) -> None:
        now, run = self._time.wall(), self._transactions.run
        kept = await asyncio.to_thread(self._database.backups.kept, "daily")
        is_due = not any(0 <= now - each.taken_on < _BACKUP_EVERY for each in kept)
        if self._policy.daily_backups and is_due:
            if self._database.file:
                await asyncio.to_thread(self._take, now)
            elif await run(lambda work: last_backup.claim(work.tx, now, _BACKUP_EVERY)):
                taken = await asyncio.to_thread(self._take, now)
                await run(lambda work: last_backup.release(work.tx, taken))
        # Where workers take turns, each folder's share of the backups would span many weeks.
        last = await run(lambda work: last_backup.read(work.tx))
        since = last.taken_on - (self._policy.daily_backups - 0.5) * DAY if last else 0
        thin_out = self._database.backups.thin_out
        await asyncio.to_thread(thin_out, self._policy.daily_backups, now, since)

    def _take(self, now: float) -> Backup | None:
        try:
            path = backup.take(self._database, "daily", now, lambda: self._is_stopped)
        except StoreError as error:
            if not (self._is_stopped or self._database.damage):
                metrics.ERRORS.labels("backup").inc()
                text = _(
                    "The daily backup to {folder} failed: {cause}. I try again every hour.",
                    folder=str(self._database.backups.path),
                    cause=error.cause
                    if isinstance(error, BackupFailed)
                    else str(error).rstrip("."),
                )
                troubles.report("backup", text)
            return None
        log.info("The daily backup is written and checked: %s", path)
        return Backup(now, path)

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
