"""Changes what a host holds, from outside it.

Each change is a transaction like a worker's own, through the table manager. The host finds its
messages and deadlines at the next heartbeat, or at the next start.
"""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TypeVar

from bot.clock import Moment, TimeSource
from bot.config.policy import Policy
from bot.manager import contacts
from bot.manager.table_manager import TableManager
from bot.manager.unit_of_work import UnitOfWork, Worker
from bot.operating.targets import CannotDo, Target, find_target
from bot.store import access, overview, platforms, tables, workers
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.snapshot import snapshot
from bot.store.transaction import DATABASE_ERRORS, Transaction
from bot.store.writers import Writer
from bot.tables.profiles import Chat
from games.registry import GameUnavailable

T = TypeVar("T")


class Steering:
    def __init__(
        self, database: Database, policy: Policy, time_source: TimeSource | None = None
    ) -> None:
        with snapshot(database):  # refuses a database that is missing, or of another version
            self._database, self._policy = database, policy
        self._wall = (time_source or TimeSource()).wall

    def find(self, typed: str) -> Target:
        with snapshot(self._database) as connection:
            return find_target(Transaction(connection), typed)

    def close(self, table_id: int) -> None:
        def close(work: UnitOfWork) -> None:
            _status(work, table_id)
            _close(work, table_id)

        self._run(close)

    def retry(self, table_id: int) -> str | None:
        """Returns why the table still cannot be played, if so."""

        def retry(work: UnitOfWork) -> None:
            if _status(work, table_id) != "aside":
                raise CannotDo(f"Table {table_id} is not set aside, so there is nothing to retry.")
            TableManager(work).retry(table_id)

        try:
            self._run(retry)
        except (CannotDo, StoreError):
            raise
        except Exception as error:
            cause = error.__cause__ or error
            # Only its kind, as an error's text may quote a card.
            return (
                "its game is missing"
                if isinstance(cause, GameUnavailable)
                else type(cause).__name__
            )
        return None

    def block(self, target: Target) -> int:
        """Returns how many tables that took them from."""

        def block(work: UnitOfWork) -> int:
            access.add(work.tx, "blocked", target.id, work.wall)
            return sum(_evict(work, work.chat(chat.id)) for chat in target.chats)

        return self._run(block)

    def unblock(self, target: Target) -> bool:
        return self._run(lambda work: access.remove(work.tx, "blocked", target.id))

    def allow(self, target: Target) -> None:
        self._run(lambda work: access.add(work.tx, "allowed", target.id, work.wall))

    def disallow(self, target: Target) -> bool:
        return self._run(lambda work: access.remove(work.tx, "allowed", target.id))

    def listed(self, rule: access.Rule) -> list[str]:
        with snapshot(self._database) as connection:
            return access.targets(Transaction(connection), rule)

    def erase(self, person: int) -> None:
        self._run(lambda work: contacts.forget(work, work.chat(person)))

    def drain(self, seconds: float | None) -> int:
        """Ask the running workers to stop within that time, or not to. Returns how many run."""

        def ask(work: UnitOfWork) -> tuple[int, list[int]]:
            running = workers.running(work.tx, work.wall)
            workers.set_stop(work.tx, None if seconds is None else work.wall + seconds)
            is_news = seconds is not None and any(each.stop_on is None for each in running)
            return len(running), overview.live_tables(work.tx) if is_news else []

        count, live = self._run(ask)
        for table_id in live:
            with suppress(Exception):  # it has closed, or is set aside at its next wake-up
                self._run(partial(_tell_of_drain, table_id=table_id))
        return count

    def _run(self, job: Callable[[UnitOfWork], T]) -> T:
        def transact(tx: Transaction) -> T:
            wall, shared = self._wall(), platforms.read(tx, "")
            worker = Worker("operator", "", self._policy, links=workers.links(tx))
            worker.generation = workers.generation(tx, "")
            worker.platforms.update({name: each.availability for name, each in shared.items()})
            stops = (each.stop_on for each in workers.running(tx, wall))
            worker.stop_on = min(filter(None, stops), default=None)
            work = UnitOfWork(tx, Moment(workers.read_clock(tx, "", wall), wall), worker)
            result = job(work)
            work.flush()
            return result

        try:
            return Writer(self._database).run_here(transact)
        except StoreError as error:
            raise StoreError(f"The database did not take that: {error}") from None


def _status(work: UnitOfWork, table_id: int) -> str:
    stored = tables.lock(work.tx, table_id)
    if stored is None or stored.namespace != work.namespace:
        raise CannotDo(f"There is no table {table_id}. `paizhuo tables` lists the open ones.")
    if stored.wake_at is None:
        raise CannotDo(f"Table {table_id} is closed already.")
    return stored.status


def _close(work: UnitOfWork, table_id: int) -> None:
    try:
        with work.undone_on(Exception):
            TableManager(work).close(table_id, "operator")
    except DATABASE_ERRORS:
        raise
    except Exception:
        TableManager(work).drop(table_id)


def _evict(work: UnitOfWork, chat: Chat) -> int:
    work.farewells.add(chat.id)
    work.save_tables()
    count = len(tables.open_in(work.tx, chat.id, work.namespace))
    contacts.evict(work, chat)
    return count


def _tell_of_drain(work: UnitOfWork, table_id: int) -> None:
    TableManager(work).tell_of_drain(table_id)
