"""Runs jobs, each a function of one transaction, and answers only after the commit."""

import asyncio
import logging
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from typing import TypeAlias, TypeVar

from cachetools import TTLCache
from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from bot.monitoring.guard import guarded
from bot.store.database import Database
from bot.store.errors import DamagedDatabase, StoreError
from bot.store.timeouts import call_timeout
from bot.store.transaction import Notice, Transaction

T = TypeVar("T")
Job: TypeAlias = Callable[[Transaction], T]

# Short enough that a refusal is still in time for a platform that expects a quick answer.
_LOCK_WAIT = 2.0
_LONGEST_STATEMENT = 6.0
_POSTGRES_CONNECTIONS = 4
_TRIES = 4
_LOST_RACES = ("40P01", "23505")  # PostgreSQL's deadlock and duplicate key
_LOCK_NOT_AVAILABLE = "55P03"
_JOB_NAME = "paizhuo job"
_STRANDED_AFTER = 7  # seconds without a word from its worker, after which a transaction is ended
# A worker that is frozen or cut off keeps its locks. Whoever waits for one ends its session.
_END_STRANDED = f"""
    SELECT pg_terminate_backend(pid) FROM pg_stat_activity
    WHERE datname = current_database() AND usename = current_user
    AND application_name = '{_JOB_NAME}' AND wait_event = 'ClientRead'
    AND query_start < clock_timestamp() - interval '{_STRANDED_AFTER} s'"""

log = logging.getLogger(__name__)


class Writer:
    """Jobs run on threads: in turn on SQLite, and behind row locks on PostgreSQL."""

    def __init__(self, database: Database) -> None:
        self._database = database
        threads = 1 if database.is_sqlite else _POSTGRES_CONNECTIONS
        self._threads = ThreadPoolExecutor(threads, "store")
        self._closing = threading.Event()
        self._last_refusal = (0.0, "")  # when a connection could last not be made, and why
        self._logged: TTLCache[str, bool] = TTLCache(100, ttl=60)
        self._logging = threading.Lock()

    async def run(self, job: Job[T]) -> T:
        """A job that raises changes nothing. It may be run again, so it has no other effects."""
        loop = asyncio.get_running_loop()
        return await loop.run_in_executor(self._threads, self._serve, job, time.monotonic())

    def run_here(self, job: Job[T]) -> T:
        """On the caller's thread, for a process that has no event loop."""
        return self._serve(job, time.monotonic())

    def listen(self, wake: Callable[[Notice], None]) -> None:
        """Call `wake`, from any thread, with each notice of `Transaction.notify`.

        SQLite has no notifications: a second process is noticed at the next heartbeat.
        """
        if not self._database.is_sqlite:
            from bot.store.listener import listen

            arguments = self._database.engine, wake, self._closing
            threading.Thread(target=listen, args=arguments, daemon=True).start()

    async def close(self) -> None:
        self._closing.set()
        await asyncio.to_thread(self._threads.shutdown)

    def _serve(self, job: Job[T], queued_at: float) -> T:
        if self._database.damage:  # writing would spread the damage
            raise DamagedDatabase(self._database.damage)
        refused_at, cause = self._last_refusal
        if refused_at > queued_at:  # queued jobs share one failure to connect, and its wait
            raise StoreError(cause)
        with call_timeout(_LONGEST_STATEMENT):
            return self._transact(job, queued_at, _TRIES)

    def _transact(self, job: Job[T], queued_at: float, tries: int) -> T:
        stage = "connecting"
        try:
            with self._database.engine.begin() as connection:
                stage = "working"
                self._begin(connection, queued_at)
                result = guarded(lambda: job(Transaction(connection)))
                stage = "committing"
            return result
        except SQLAlchemyError as error:
            failure = self._database.failure(error)
            # SQLAlchemy then drops the whole pool, so the next try has a new connection.
            is_cut_off = isinstance(error, DBAPIError) and error.connection_invalidated
            if stage == "connecting":
                self._last_refusal = time.monotonic(), str(failure)
            if is_cut_off and stage == "working" and tries > 1:  # a commit may have got through
                self._warn("a connection to the database was lost; making a new one", failure)
                tries = min(tries - 1, 2)
            elif tries > 1 and self._is_worth_another_try(error):
                tries -= 1
            else:
                self._warn("the database failed", failure)
                raise failure from None
        return self._transact(job, queued_at, tries)

    def _begin(self, connection: Connection, queued_at: float) -> None:
        if self._database.is_sqlite:
            # Time in the queue counts, or each job would wait out a lock after the one before.
            wait = max(0.05, round(queued_at + _LOCK_WAIT - time.monotonic(), 1))
            if connection.info.get("lock wait") != wait:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {wait * 1000:.0f}")
                connection.info["lock wait"] = wait
            connection.exec_driver_sql("BEGIN IMMEDIATE")
        else:
            connection.exec_driver_sql(
                f"SET LOCAL lock_timeout = {_LOCK_WAIT * 1000:.0f};"
                f"SET LOCAL application_name = '{_JOB_NAME}'"
            )

    def _is_worth_another_try(self, error: SQLAlchemyError) -> bool:
        sqlstate = getattr(getattr(error, "orig", None), "sqlstate", None)
        if sqlstate == _LOCK_NOT_AVAILABLE:
            with suppress(SQLAlchemyError), self._database.engine.connect() as connection:
                if connection.exec_driver_sql(_END_STRANDED).all():
                    log.warning("ended a transaction whose worker had been cut off")
                    return True
        return sqlstate in _LOST_RACES

    def _warn(self, message: str, failure: StoreError) -> None:
        """Logs each cause once a minute. Damage is left to the host, which reports it."""
        with self._logging:
            if not self._database.damage and message + str(failure) not in self._logged:
                self._logged[message + str(failure)] = True
                log.warning(message, extra={"reason": str(failure)})
