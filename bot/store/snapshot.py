"""Reads a database as it was in one instant, while a host goes on writing. Changes nothing."""

import os
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

import msgspec
from sqlalchemy import Connection, func, select

from bot.store import workers
from bot.store.database import Database, SchemaState
from bot.store.errors import StoreError
from bot.store.schema import HandRow, OutboxRow, TableRow, table_of


class Census(NamedTuple):
    open_tables: int
    tables_set_aside: int
    hands: int
    waiting_messages: int
    workers: int


def schema_state(database: Database) -> SchemaState:
    """A schema from a newer version is a `StoreError`."""
    if database.file and not os.access(database.file, os.F_OK):  # connecting would create it
        return "absent"
    with database.explained(), database.engine.connect() as connection:
        return database.schema_state(connection)


def require_data(database: Database) -> None:
    if schema_state(database) == "absent":
        database.refuse_if_unusable(writing=False)
        raise StoreError(f"There is no Paizhuo database at {database.location}. Check the name.")


@contextmanager
def snapshot(database: Database, *, may_be_older: bool = False) -> Iterator[Connection]:
    state = schema_state(database)
    if state == "absent" or (state == "older" and not may_be_older):
        require_data(database)
        raise StoreError(
            f"{database.location} is from an older Paizhuo. Start `paizhuo run` to upgrade it."
        )
    with database.explained(), database.engine.connect() as connection:
        connection.exec_driver_sql(
            "BEGIN"
            if database.is_sqlite
            else "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY"
        )
        yield connection


def census(database: Database) -> Census:
    """Of any release's schema."""
    tables, count = table_of(TableRow), select(func.count())
    queries = (
        count.where(tables.c.status == "open"),
        count.where(tables.c.status == "aside"),
        count.select_from(table_of(HandRow)),
        count.select_from(table_of(OutboxRow)),
    )
    with snapshot(database, may_be_older=True) as connection:
        counts = [connection.execute(query).scalar_one() for query in queries]
        return Census._make([*counts, len(workers.fresh_beats(connection, time.time()))])


def games_in_play(database: Database) -> Counter[str]:
    """How many open tables each game has, in any release's schema."""
    tables, games = table_of(TableRow).c, Counter[str]()
    unclosed = select(tables.document).where(tables.wake_at.is_not(None))
    with snapshot(database, may_be_older=True) as connection:
        for document in connection.scalars(unclosed):
            with suppress(msgspec.DecodeError):
                games[msgspec.json.decode(document, type=_Table).game_id] += 1
    return games


class _Table(msgspec.Struct):
    game_id: str
