"""Wakes tables when they are due. The times are in the database; APScheduler is the alarm."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot import metrics
from bot.manager import Manager
from bot.store import tables
from bot.store.database import StoreError
from bot.tables import waking
from bot.tables.work import BrokenTable, Work

_WOKEN_AT_ONCE = 32
_RETRY_LOCKED = 0.05


class Timers:
    def __init__(self, manager: Manager) -> None:
        self._manager = manager
        self._scheduler = AsyncIOScheduler(timezone=UTC)
        self._alarm_at: float | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._thinking: set[tuple[int, int, int]] = set()
        self._is_running = self._is_sweeping = self._is_wanted = False

    @property
    def is_idle(self) -> bool:
        return not self._tasks

    def start(self) -> None:
        if not self._is_running:
            self._is_running = True
            self._scheduler.start()
            self.sweep()

    async def stop(self) -> None:
        if self._is_running:
            self._is_running = False
            self._scheduler.shutdown(wait=False)
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def arm(self, at: float, *, anew: bool = False) -> None:
        """Ring no later than this. Arming `anew` makes up for a jump of the wall clock."""
        wait = at - self._manager.clock.now()
        if wait <= 0:
            self.sweep()
        elif self._is_running and (anew or self._alarm_at is None or at < self._alarm_at):
            self._alarm_at = at
            self._scheduler.add_job(
                self._ring,
                "date",
                run_date=datetime.now(UTC) + timedelta(seconds=wait),
                id="alarm",
                replace_existing=True,
                misfire_grace_time=None,  # however late, it must ring
                max_instances=10,
            )

    def sweep(self) -> None:
        self._is_wanted = True
        if self._is_running and not self._is_sweeping:
            self._is_sweeping = True
            self._spawn(self._keep_sweeping())

    async def _ring(self) -> None:
        self._alarm_at = None
        self.sweep()

    async def _keep_sweeping(self) -> None:
        try:
            before: list[tuple[int, float]] = []
            while self._is_wanted:
                self._is_wanted = False
                due, next_at = await self._manager.run(_look_ahead)
                if due and due == before:  # another worker holds them
                    await asyncio.sleep(_RETRY_LOCKED)
                await asyncio.gather(*(self._wake(*table) for table in due))
                before = due
                self._is_wanted |= bool(due)
                if not due and next_at is not None:
                    self.arm(next_at, anew=True)
        except StoreError:
            pass  # the heartbeat reports it, and sweeps again when the database is back
        finally:
            self._is_sweeping = False

    async def _wake(self, table_id: int, wake_at: float) -> None:
        metrics.TIMER_LAG.observe(self._manager.clock.now() - wake_at)
        for thought in (
            await self._on_table(table_id, partial(waking.wake, table_id=table_id)) or ()
        ):
            if thought[:3] not in self._thinking:
                self._thinking.add(thought[:3])
                self._spawn(self._think(thought))

    async def _think(self, thought: waking.Thought) -> None:
        try:
            move = await self._manager.think(thought.decide)
        finally:
            self._thinking.discard(thought[:3])
        with suppress(StoreError):  # the table wakes again and asks once more
            await self._on_table(
                thought.table_id, partial(waking.conclude, thought=thought, move=move)
            )

    async def _on_table(self, table_id: int, job: Any) -> Any:
        try:
            return await self._manager.run(job)
        except StoreError:
            raise
        except Exception as error:
            broken = error.table_id if isinstance(error, BrokenTable) else table_id
            await self._manager.set_aside(broken)

    def _spawn(self, coroutine: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _look_ahead(work: Work) -> tuple[list[tuple[int, float]], float | None]:
    due = tables.due(work.tx, work.realm, work.now, _WOKEN_AT_ONCE)
    return due, None if due else tables.next_wake(work.tx, work.realm)
