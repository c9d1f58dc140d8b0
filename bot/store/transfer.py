"""Copies everything from one database into an empty one, of the same kind or not."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from sqlalchemy import (
    Connection,
    MetaData,
    Table,
    func,
    insert,
    inspect,
    literal,
    select,
    table,
    text,
)

from bot.store import sqlite_files
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.progress import Progress
from bot.store.snapshot import explained, is_missing_file, schema_state, snapshot


def copy_database(source: Database, target: Database, progress: Progress | None = None) -> None:
    """One snapshot goes into one transaction, so the target gets all or not even a schema.

    The copy has the schema of its source, so that the release which wrote it can still read it.
    """
    with snapshot(source, may_be_older=True) as reading:
        _require_empty(target)
        if schema_state(source) == "older" and schema_state(target) == "current":
            raise StoreError(f"{target.location} has a newer schema. Name a new database.")
        revision = reading.scalar(text("SELECT version_num FROM alembic_version"))
        _create_file(target)
        with explained(target), target.engine.begin() as writing:
            target.begin_with_schema(writing, revision)
            tables, done = _stored_tables(writing), 0
            total = _count_rows(source, reading, tables) if progress else None
            for stored in tables:
                for batch in _batches(source, reading, stored):
                    writing.execute(insert(stored), batch)
                    done += len(batch)
                    if progress:
                        progress("Copying rows", done, total)
                # No id is used twice, not even a deleted row's: an outbox id is the key by
                # which a platform tells a retry from a new message.
                if "id" in stored.c and (last := _last_id(reading, stored)):
                    _set_last_id(writing, stored, last)


def _create_file(target: Database) -> None:
    try:
        if target.is_sqlite:
            sqlite_files.create(Path(target.location))
    except OSError as error:
        raise StoreError(f"{target.location} cannot be created: {error.strerror}.") from None


def _stored_tables(connection: Connection) -> list[Table]:
    found = MetaData()
    found.reflect(connection, only=lambda name, _found: name != "alembic_version")
    return found.sorted_tables


def _count_rows(source: Database, reading: Connection, tables: list[Table]) -> int:
    with explained(source):
        return sum(reading.scalar(select(func.count()).select_from(each)) or 0 for each in tables)


def _require_empty(target: Database) -> None:
    if is_missing_file(target):
        return
    schema_state(target)  # refuses a newer one
    with explained(target), target.engine.connect() as connection:
        for name in sorted(set(inspect(connection).get_table_names()) - {"alembic_version"}):
            if connection.scalar(select(literal(1)).select_from(table(name)).limit(1)):
                raise StoreError(
                    f"{target.location} is not empty (`{name}` has rows), so nothing was "
                    "copied. Name a new database, or move this one away first"
                    + (", as `paizhuo restore --replace` does." if target.is_sqlite else ".")
                )


def _batches(source: Database, reading: Connection, stored: Table) -> Iterator[list[Any]]:
    with explained(source):
        rows = reading.execute(select(stored).execution_options(yield_per=1000))
        for batch in rows.mappings().partitions():
            yield list(map(dict, batch))


def _last_id(connection: Connection, stored: Table) -> int | None:
    query = (
        "SELECT seq FROM sqlite_sequence WHERE name = :name"
        if connection.dialect.name == "sqlite"
        else "SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, 'id'))"
    )
    last: int | None = connection.scalar(text(query), {"name": stored.name})
    return last


def _set_last_id(connection: Connection, stored: Table, last: int) -> None:
    statements = (
        [
            "DELETE FROM sqlite_sequence WHERE name = :name",
            "INSERT INTO sqlite_sequence (name, seq) VALUES (:name, :last)",
        ]
        if connection.dialect.name == "sqlite"
        else ["SELECT setval(pg_get_serial_sequence(:name, 'id'), :last)"]
    )
    for statement in statements:
        connection.execute(text(statement), {"name": stored.name, "last": last})
