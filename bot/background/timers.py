"""Wakes tables when they are due. The times are in the database; APScheduler is the alarm."""

import asyncio
from collections.abc import AsyncIterator, Callable, Coroutine
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from datetime import UTC, datetime, timedelta
from typing import Any, TypeVar

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from bot.manager.table_manager import ComputerTurn, TableManager
from bot.manager.transactions import Transactions
from bot.manager.unit_of_work import BrokenTable, UnitOfWork
from bot.monitoring import metrics
from bot.monitoring.guard import guarded
from bot.store import tables
from bot.store.errors import StoreError
from bot.tables.errors import Refused
from bot.tables.moves import Computed

T = TypeVar("T")

_WOKEN_AT_ONCE = 32
_JOBS_AT_ONCE = 2  # the store serves in turn, so a person's press waits behind no more of ours
_RETRY_LOCKED = 0.05
_SHORTEST_WAIT = 0.005  # or a clock that stands just short of a deadline would keep us spinning


class Timers:
    def __init__(self, transactions: Transactions) -> None:
        self._transactions, self._clock = transactions, transactions.clock
        self._scheduler = AsyncIOScheduler(timezone=UTC)
        # Answers to people do not queue behind the computer players' thinking.
        self._computer = ThreadPoolExecutor(1, "computer")
        self._jobs = asyncio.Semaphore(_JOBS_AT_ONCE)
        self._alarm_at: float | None = None
        self._tasks: set[asyncio.Task[None]] = set()
        self._thinking: set[tuple[int, int, int]] = set()
        self._is_running = self._is_sweeping = self._is_wanted = False

    @property
    def is_idle(self) -> bool:
        return not self._tasks

    async def finish(self) -> None:
        """Wait for what is under way, and for whatever that starts."""
        while self._tasks:
            await asyncio.wait(self._tasks)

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
        self._computer.shutdown(wait=False, cancel_futures=True)

    def arm(self, at: float, *, anew: bool = False) -> None:
        """Ring no later than this. Arming `anew` makes up for a jump of the wall clock."""
        wait = at - self._clock.now()
        if wait <= 0:
            self.sweep()
        elif self._is_running and (anew or self._alarm_at is None or at < self._alarm_at):
            self._alarm_at = at
            self._scheduler.add_job(
                self._ring,
                "date",
                run_date=datetime.now(UTC) + timedelta(seconds=max(wait, _SHORTEST_WAIT)),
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
                due, next_at = await self._transactions.run(_look_ahead)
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
        metrics.TIMER_LAG.observe(self._clock.now() - wake_at)
        async with self._setting_aside(table_id):
            for turn in await self._manage(lambda manager: manager.wake(table_id)):
                if turn[:3] not in self._thinking:
                    self._thinking.add(turn[:3])
                    self._spawn(self._play(turn, wake_at))

    async def _play(self, turn: ComputerTurn, due_at: float) -> None:
        """If the move is refused or lost, the table has gone on, or wakes and asks once more."""
        with suppress(StoreError):
            async with self._setting_aside(turn.table_id):
                attempt = Computed(turn.serial, await self._think(turn))
                with suppress(Refused):
                    await self._manage(
                        lambda manager: manager.move(turn.table_id, turn.player, attempt)
                    )
                    metrics.COMPUTER_LAG.observe(self._clock.now() - due_at)

    async def _manage(self, operation: Callable[[TableManager], T]) -> T:
        async with self._jobs:
            return await self._transactions.manage(operation)

    async def _think(self, turn: ComputerTurn) -> str:
        loop = asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(self._computer, guarded, turn.decide)
        finally:
            self._thinking.discard(turn[:3])

    @asynccontextmanager
    async def _setting_aside(self, table_id: int) -> AsyncIterator[None]:
        """A table that fails here would fail again at once, and for ever."""
        try:
            yield
        except StoreError:
            raise
        except Exception as error:
            broken = error.table_id if isinstance(error, BrokenTable) else table_id
            await self._transactions.set_aside(broken, error)

    def _spawn(self, coroutine: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(coroutine)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


def _look_ahead(work: UnitOfWork) -> tuple[list[tuple[int, float]], float | None]:
    due = tables.due(work.tx, work.namespace, work.now, _WOKEN_AT_ONCE)
    return due, None if due else tables.next_wake(work.tx, work.namespace)
