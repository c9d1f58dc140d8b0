"""Runs a job in a transaction of its own, and then wakes whoever has work from it."""

from collections.abc import Callable
from typing import TypeVar

from bot.clock import Clock
from bot.manager.table_manager import TableManager
from bot.manager.unit_of_work import UnitOfWork, Worker
from bot.monitoring import metrics, troubles
from bot.store.transaction import Transaction
from bot.store.writers import Writer
from bot.strings import _
from games.registry import GameUnavailable

T = TypeVar("T")


class Transactions:
    def __init__(self, writer: Writer, clock: Clock, worker: Worker) -> None:
        self.clock, self.worker, self._writer = clock, worker, writer
        self.on_messages: Callable[[], None] = lambda: None
        self.on_deadline: Callable[[float], None] = lambda at: None
        # It is called with the job's tables still locked, and what it returns after the commit.
        self.on_done: Callable[[UnitOfWork], Callable[[], None]] = lambda work: lambda: None
        self._has_lacked_a_game = False

    async def run(self, job: Callable[[UnitOfWork], T]) -> T:
        """Returns once the job is durable. It may be run twice, so it has no other effects."""

        def transact(tx: Transaction) -> tuple[T, UnitOfWork, Callable[[], None]]:
            work = UnitOfWork(tx, self.clock.moment(), self.worker)
            result = job(work)
            after_commit = self.on_done(work)
            work.flush()
            return result, work, after_commit

        result, work, after_commit = await self._writer.run(transact)
        after_commit()
        for game in work.moves:
            metrics.MOVES.labels(game).inc()
        if work.messages:
            self.on_messages()
        if work.wake_times:
            self.on_deadline(min(work.wake_times))
        return result

    async def manage(self, operation: Callable[[TableManager], T]) -> T:
        return await self.run(lambda work: operation(TableManager(work)))

    async def set_aside(self, table_id: int, error: Exception) -> None:
        lacks_game = isinstance(error.__cause__, GameUnavailable)
        if not lacks_game:
            metrics.ERRORS.labels("table").inc()
            text = _(
                "Table {table} has been set aside, and the log says why. `paizhuo retry {table}` "
                "tries it again, and `paizhuo close {table}` gives it up.",
                table=table_id,
            )
            troubles.report(f"aside:{table_id}", text, error, table=table_id)
        elif not self._has_lacked_a_game:  # once for all of its tables
            self._has_lacked_a_game = True
            text = _(
                "Tables have been set aside because their game cannot be loaded. "
                "`paizhuo doctor` says why, and `paizhuo tables --aside` lists them."
            )
            troubles.report("aside:game", text)
        await self.manage(lambda manager: manager.set_aside(table_id, lacks_game=lacks_game))
