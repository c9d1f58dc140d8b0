"""One open transaction, which works alike on SQLite and PostgreSQL."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import count
from typing import Any, NamedTuple, TypeAlias

import msgspec
from sqlalchemy import Connection, CursorResult, Executable, Select, Table, bindparam, func, select
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import SQLAlchemyError

from bot.store.errors import StoreError

Rows: TypeAlias = Sequence[Mapping[str, object]]
Result: TypeAlias = CursorResult[*tuple[Any, ...]]
Upsert: TypeAlias = sqlite.Insert | postgresql.Insert

CHANNEL = "paizhuo"
DATABASE_ERRORS = (SQLAlchemyError, StoreError)  # a job must let these through

_lock = select(func.pg_advisory_xact_lock(func.hashtextextended(bindparam("name"), 0)))
_notify = select(func.pg_notify(CHANNEL, bindparam("notice")))


class Notice(NamedTuple):
    """What a worker tells the others of a transaction."""

    worker: str
    has_messages: bool
    tables: list[int]  # whose pages must be looked at


class Transaction:
    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._savepoints = count()
        self._is_sqlite = connection.dialect.name == "sqlite"
        # An insert that takes an `on_conflict` clause.
        self.upsert: Callable[[Table], Upsert]
        self.upsert = sqlite.insert if self._is_sqlite else postgresql.insert

    def execute(self, statement: Executable, /, **values: object) -> Result:
        """Building a statement costs more than running it, so each move's are built once."""
        return self._execute(statement, values)

    def execute_each(self, statement: Executable, rows: Rows) -> None:
        if rows:
            self._execute(statement, rows)

    def notify(self, notice: Notice) -> None:
        """Wake the other workers once this commits."""
        if not self._is_sqlite:
            self.execute(_notify, notice=msgspec.json.encode(notice).decode())

    def lock(self, name: str) -> None:
        """Wait for any other transaction that has locked this name. SQLite runs one at a time."""
        if not self._is_sqlite:
            self.execute(_lock, name=name)

    def lock_rows(self, query: Select[*tuple[Any, ...]]) -> None:
        """Likewise for these rows, which are not read."""
        if not self._is_sqlite:
            self.execute(query.with_for_update())

    @contextmanager
    def undone_on(self, *errors: type[Exception]) -> Iterator[None]:
        """SQLAlchemy's own savepoints are compiled anew each time, at the cost of a query."""
        name = f"step_{next(self._savepoints)}"
        self._connection.exec_driver_sql(f"SAVEPOINT {name}")
        try:
            yield
        except errors:
            if not self._connection.invalidated:
                self._connection.exec_driver_sql(f"ROLLBACK TO {name}")
            raise
        self._connection.exec_driver_sql(f"RELEASE {name}")

    def _execute(self, statement: Executable, rows: Rows | Mapping[str, object]) -> Result:
        try:
            return self._connection.execute(statement, rows)
        except (OverflowError, UnicodeError) as error:  # from a driver, past SQLAlchemy
            raise StoreError(f"a value cannot be stored ({type(error).__name__})") from None
