"""Runs jobs, each a function of one transaction, and answers only after the commit."""

import asyncio
import logging
import sqlite3
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, Protocol, TypeAlias, TypeVar

from sqlalchemy.exc import SQLAlchemyError

from bot.store.database import Database, StoreError
from bot.store.transaction import Transaction

T = TypeVar("T")
Job: TypeAlias = Callable[[Transaction], T]

# Short enough that a refusal still reaches Discord within its three seconds.
LOCK_WAIT = 2.0
_JOBS_PER_COMMIT = 32
_CONNECTIONS = 4

log = logging.getLogger(__name__)


class Writer(Protocol):
    async def run(self, job: Job[T]) -> T:
        """A job that raises changes nothing. It may be run again, so it has no other effects."""

    def listen(self, wake: Callable[[str], None]) -> None:
        """Call `wake`, from any thread, with the sender of each `Transaction.notify`."""

    async def close(self) -> None: ...


def open_writer(database: Database) -> Writer:
    return SqliteWriter(database) if database.is_sqlite else PostgresWriter(database)


class SqliteWriter:
    """Jobs that arrive during one commit share the next, each in a savepoint of its own.

    Statements run on the event loop, as a thread would wait for the interpreter's lock after
    each one. Only the commit, which waits for the disk, is handed to a thread.
    """

    def __init__(self, database: Database) -> None:
        self._dialect = database.engine.dialect
        self._connection = database.engine.raw_connection()
        self._connection.detach()
        self._cursor = self._connection.cursor()
        self._cursor.execute("PRAGMA busy_timeout=0")
        self._cursor.execute("PRAGMA temp_store=MEMORY")  # or savepoints spill into a file
        self._committer = ThreadPoolExecutor(1, "commit")
        self._waiting: list[tuple[Job[Any], asyncio.Future[Any]]] = []
        self._task: asyncio.Task[None] | None = None

    async def run(self, job: Job[T]) -> T:
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, answer))
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._write())
        return await answer

    def listen(self, wake: Callable[[str], None]) -> None:
        """SQLite has no notifications: a second process is noticed at the next heartbeat."""

    async def close(self) -> None:
        if self._task:
            await self._task
        self._connection.close()
        self._committer.shutdown()

    async def _write(self) -> None:
        while self._waiting:
            batch = None
            try:
                await self._begin()
                batch = self._take(_JOBS_PER_COMMIT)
                outcomes = [self._attempt(job) for job, _ in batch]
                loop = asyncio.get_running_loop()
                await loop.run_in_executor(self._committer, self._connection.commit)
            except sqlite3.Error as error:
                self._connection.rollback()
                batch = batch or self._take(len(self._waiting))
                outcomes = [(None, StoreError(str(error))) for _ in batch]
            for (_, answer), (result, failure) in zip(batch, outcomes, strict=True):
                if answer.cancelled():
                    continue
                if failure:
                    answer.set_exception(failure)
                else:
                    answer.set_result(result)

    def _take(self, most: int) -> list[tuple[Job[Any], asyncio.Future[Any]]]:
        taken, self._waiting = self._waiting[:most], self._waiting[most:]
        return taken

    async def _begin(self) -> None:
        give_up = asyncio.get_running_loop().time() + LOCK_WAIT
        while True:
            try:
                self._cursor.execute("BEGIN IMMEDIATE")
                return
            except sqlite3.OperationalError:
                if asyncio.get_running_loop().time() > give_up:
                    raise
            await asyncio.sleep(0.01)

    def _attempt(self, job: Job[Any]) -> tuple[Any, Exception | None]:
        self._cursor.execute("SAVEPOINT job")
        try:
            outcome = job(Transaction(self._cursor, self._dialect)), None
        except sqlite3.OperationalError:
            raise  # a full or failing disk may have ended the whole transaction
        except Exception as error:
            self._cursor.execute("ROLLBACK TO SAVEPOINT job")
            self._cursor.execute("RELEASE SAVEPOINT job")
            return None, error
        self._cursor.execute("RELEASE SAVEPOINT job")
        return outcome


class PostgresWriter:
    """Each job has a thread and a transaction. Row locks keep a table's jobs in line."""

    def __init__(self, database: Database) -> None:
        self._engine = database.engine
        self._threads = ThreadPoolExecutor(_CONNECTIONS, "store")
        self._local = threading.local()
        self._connections: set[Any] = set()
        self._closing = threading.Event()
        self._listener: threading.Thread | None = None

    async def run(self, job: Job[T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, self._run, job)

    def listen(self, wake: Callable[[str], None]) -> None:
        self._listener = threading.Thread(target=self._listen, args=(wake,), daemon=True)
        self._listener.start()

    async def close(self) -> None:
        self._closing.set()
        await asyncio.to_thread(self._threads.shutdown)
        if self._listener:
            await asyncio.to_thread(self._listener.join)
        for connection in self._connections:
            connection.close()

    def _run(self, job: Job[T], tries: int = 4) -> T:
        import psycopg

        try:
            connection = self._connection()
            with connection.transaction(), connection.cursor() as cursor:
                return job(Transaction(cursor, self._engine.dialect))
        except (psycopg.errors.DeadlockDetected, psycopg.errors.UniqueViolation) as error:
            if tries == 1:
                raise StoreError(type(error).__name__) from None
        except (psycopg.OperationalError, psycopg.errors.ReadOnlySqlTransaction) as error:
            raise StoreError(str(error).strip().splitlines()[0]) from None
        except (psycopg.InterfaceError, SQLAlchemyError) as error:
            raise StoreError(str(getattr(error, "orig", error)).splitlines()[0]) from None
        return self._run(job, tries - 1)

    def _connection(self) -> Any:
        connection = getattr(self._local, "connection", None)
        if connection is None or connection.closed:
            self._connections.discard(connection)
            connection = self._local.connection = self._connect()
            self._connections.add(connection)
        return connection

    def _connect(self) -> Any:
        pooled = self._engine.raw_connection()
        connection: Any = pooled.driver_connection
        pooled.detach()
        connection.autocommit = True
        connection.execute(f"SET lock_timeout = {int(LOCK_WAIT * 1000)}")
        # A worker that freezes or is cut off must not keep its tables locked.
        connection.execute("SET idle_in_transaction_session_timeout = 15000")
        return connection

    def _listen(self, wake: Callable[[str], None]) -> None:
        import psycopg

        while not self._closing.is_set():
            try:
                with self._connect() as connection:
                    connection.execute("LISTEN paizhuo")
                    while not self._closing.is_set():
                        for notice in connection.notifies(timeout=0.2):
                            wake(notice.payload)
            except (psycopg.Error, SQLAlchemyError):
                log.warning("not listening to the other workers; polling instead")
                self._closing.wait(2)
