"""How much room a database takes, and how much is left for it."""

import shutil
from contextlib import suppress
from typing import NamedTuple

from sqlalchemy import func, select

from bot.store.database import Database
from bot.store.sqlite_files import logs_of

_RESERVE = 500_000_000


class Disk(NamedTuple):
    free: int
    total: int
    database: int

    @property
    def is_nearly_full(self) -> bool:
        """A backup takes as much room again. A very small disk needs less in reserve."""
        return self.free < self.database + min(_RESERVE, self.total // 10)


def disk_of(database: Database) -> Disk | None:
    """None on PostgreSQL, whose disk only the server sees."""
    if database.file:
        with suppress(OSError):
            usage = shutil.disk_usage(database.file.resolve().parent)
            return Disk(usage.free, usage.total, size_of(database))
    return None


def size_of(database: Database) -> int:
    if not database.file:
        with database.explained(), database.engine.connect() as connection:
            return int(
                connection.scalar(select(func.pg_database_size(func.current_database()))) or 0
            )
    size = 0
    for part in database.file, logs_of(database.file)[0]:
        with suppress(OSError):  # the log comes and goes
            size += part.stat().st_size
    return size
