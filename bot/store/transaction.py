"""Runs SQLAlchemy Core statements, compiled once, straight on the driver's cursor.

A move takes a dozen statements, and SQLAlchemy's own execution costs several times what SQLite
needs for each. The schema has only column types that both drivers take as they are.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

from sqlalchemy import ClauseElement, Table, bindparam
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.engine import Dialect
from sqlalchemy.sql.compiler import SQLCompiler


class Statement:
    """A statement with named parameters. An upsert is built from the dialect's own `insert`."""

    def __init__(self, source: ClauseElement | Callable[[Any], ClauseElement]) -> None:
        self._source = source
        self._compiled: dict[str, tuple[str, dict[str, Any]]] = {}

    def compiled(self, dialect: Dialect) -> tuple[str, dict[str, Any]]:
        if dialect.name not in self._compiled:
            source = self._source
            if not isinstance(source, ClauseElement):
                source = source(sqlite.insert if dialect.name == "sqlite" else postgresql.insert)
            compiled = source.compile(dialect=dialect)
            assert isinstance(compiled, SQLCompiler)
            fixed = {n: bind.value for bind, n in compiled.bind_names.items() if not bind.required}
            self._compiled[dialect.name] = (str(compiled), fixed)
        return self._compiled[dialect.name]


def every_column(table: Table) -> dict[str, Any]:
    """A parameter for each column but an automatic id."""
    return {column.name: bindparam(column.name) for column in table.c if column.name != "id"}


class Transaction:
    def __init__(self, cursor: Any, dialect: Dialect) -> None:
        self._cursor = cursor
        self._dialect = dialect

    def run(self, statement: Statement, /, **values: object) -> int:
        """Returns the number of rows changed."""
        sql, fixed = statement.compiled(self._dialect)
        self._cursor.execute(sql, fixed | values)
        return int(self._cursor.rowcount)

    def run_each(self, statement: Statement, rows: Sequence[Mapping[str, object]]) -> None:
        if rows:
            sql, fixed = statement.compiled(self._dialect)
            self._cursor.executemany(sql, [{**fixed, **row} for row in rows] if fixed else rows)

    def rows(self, statement: Statement, /, **values: object) -> list[Any]:
        self.run(statement, **values)
        found: list[Any] = self._cursor.fetchall()
        return found

    def row(self, statement: Statement, /, **values: object) -> Any:
        """The first row, or None."""
        return next(iter(self.rows(statement, **values)), None)

    def notify(self, sender: str) -> None:
        """Wake the other workers once this commits."""
        if self._dialect.name == "postgresql":
            self._cursor.execute("SELECT pg_notify('paizhuo', %s)", (sender,))

    @contextmanager
    def undone_on(self, *errors: type[Exception]) -> Iterator[None]:
        self._cursor.execute("SAVEPOINT part")
        try:
            yield
        except errors:
            self._cursor.execute("ROLLBACK TO SAVEPOINT part")
            self._cursor.execute("RELEASE SAVEPOINT part")
            raise
        self._cursor.execute("RELEASE SAVEPOINT part")
