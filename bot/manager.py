"""The one way to change anything: a job, its tables' messages and its letters in one commit."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from bot import metrics
from bot.clock import Clock
from bot.messages import publish
from bot.store.transaction import Transaction
from bot.store.writers import Writer
from bot.tables import waking
from bot.tables.work import Surroundings, Work

T = TypeVar("T")

log = logging.getLogger(__name__)


class Manager:
    def __init__(self, writer: Writer, clock: Clock, surroundings: Surroundings) -> None:
        self.writer, self.clock, self.surroundings = writer, clock, surroundings
        self.on_letters: Callable[[], None] = lambda: None
        self.on_deadline: Callable[[float], None] = lambda at: None
        # Answers to people do not queue behind the computer players' thinking.
        self._players = ThreadPoolExecutor(1, "computer")

    async def run(self, job: Callable[[Work], T]) -> T:
        def transact(tx: Transaction) -> tuple[T, Work]:
            work = Work(tx, self.clock.moment(), self.surroundings)
            result = job(work)
            for opened in work.opened.values():
                publish.refresh(opened)
            work.save()
            return result, work

        result, work = await self.writer.run(transact)
        for game in work.moves:
            metrics.MOVES.labels(game).inc()
        if work.letters:
            self.on_letters()
        if work.wake_at is not None:
            self.on_deadline(work.wake_at)
        work.discard()  # it and its tables refer to each other
        return result

    async def set_aside(self, table_id: int) -> None:
        """Call it while handling the error that the table caused, so that the log shows it."""
        metrics.ERRORS.labels("table").inc()
        log.exception("a table has been set aside", extra={"table": table_id})
        await self.run(lambda work: waking.set_aside(work, table_id))

    async def think(self, decide: Callable[[], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._players, decide)

    async def close(self) -> None:
        self._players.shutdown(wait=False, cancel_futures=True)
        await self.writer.close()
