"""Copies everything from one database into an empty one, of the same kind or not."""

from collections.abc import Iterator
from typing import Any

from sqlalchemy import Connection, MetaData, Table, func, insert, inspect, select, table, text

from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.progress import Progress
from bot.store.snapshot import schema_state, snapshot
from bot.store.sqlite_files import ShouldStop


def copy_database(
    source: Database,
    target: Database,
    progress: Progress | None = None,
    should_stop: ShouldStop = None,
    *,
    replacing: bool = False,
) -> None:
    """One snapshot goes into one transaction, so the target gets all or not even a schema.

    The copy has the schema of its source, so that the release which wrote it can still read it.
    """
    with snapshot(source, may_be_older=True) as reading:
        if schema_state(target) == "current" and schema_state(source) == "older":
            raise StoreError(f"{target.location} has a newer schema. Name a new database.")
        revision = reading.scalar(text("SELECT version_num FROM alembic_version"))
        target.create_file()
        with target.explained(), target.engine.begin() as writing:
            if not replacing:
                _require_empty(target, writing)
            target.begin_with_schema(writing, revision)
            tables, done = _shared_tables(reading, writing), 0
            total = _count_rows(source, reading, tables) if progress else None
            for stored in tables:
                if replacing:
                    writing.exec_driver_sql(f'TRUNCATE "{stored.name}"')
                for batch in _batches(source, reading, stored):
                    if should_stop and should_stop():
                        raise StoreError("The copy was broken off.")
                    writing.execute(insert(stored), batch)
                    done += len(batch)
                    if progress:
                        progress("Copying rows", done, total)
                # No id is used twice, not even a deleted row's: an outbox id is the key by
                # which a platform tells a retry from a new message.
                if "id" in stored.c:
                    set_last_id(writing, stored.name, last_id(reading, stored.name))


def _shared_tables(reading: Connection, writing: Connection) -> list[Table]:
    """Another program's tables in either database are left alone."""
    found, names = MetaData(), set(inspect(reading).get_table_names()) - {"alembic_version"}
    found.reflect(writing, only=lambda name, _found: name in names)
    return found.sorted_tables


def _count_rows(source: Database, reading: Connection, tables: list[Table]) -> int:
    with source.explained():
        return sum(reading.scalar(select(func.count()).select_from(each)) or 0 for each in tables)


def _require_empty(target: Database, connection: Connection) -> None:
    for name in sorted(set(inspect(connection).get_table_names()) - {"alembic_version"}):
        if connection.scalar(select(1).select_from(table(name)).limit(1)):
            raise StoreError(
                f"{target.location} is not empty (`{name}` has rows), so nothing was copied. "
                "Name a new database, or move its data aside as `paizhuo restore --replace` does."
            )


def _batches(source: Database, reading: Connection, stored: Table) -> Iterator[list[Any]]:
    with source.explained():
        rows = reading.execute(select(stored).execution_options(yield_per=1000))
        for batch in rows.mappings().partitions():
            yield list(map(dict, batch))


def last_id(connection: Connection, name: str) -> int:
    query = (
        "SELECT seq FROM sqlite_sequence WHERE name = :name"
        if connection.dialect.name == "sqlite"
        else "SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, 'id'))"
    )
    return connection.scalar(text(query), {"name": name}) or 0


def set_last_id(connection: Connection, name: str, last: int) -> None:
    statements = (
        [
            "DELETE FROM sqlite_sequence WHERE name = :name",
            "INSERT INTO sqlite_sequence (name, seq) VALUES (:name, :last)",
        ]
        if connection.dialect.name == "sqlite"
        else ["SELECT setval(pg_get_serial_sequence(:name, 'id'), :last)"]
    )
    for statement in statements if last else ():
        connection.execute(text(statement), {"name": name, "last": last})
