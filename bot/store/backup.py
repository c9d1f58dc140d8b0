"""A backup is one SQLite file, whichever kind of database it comes from or goes back to."""

from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL, text
from sqlalchemy.exc import DBAPIError

from bot.store.database import Database, StoreError
from bot.store.snapshot import census, require_data
from bot.store.transfer import copy_database


def back_up(database: Database, path: Path) -> None:
    """Write a consistent copy to a new or empty file. A host may be running."""
    require_data(database)
    if database.is_sqlite:
        _copy_file(database, path)
        return
    with closing(_open_file(path)) as backup:
        copy_database(database, backup)
        with backup.engine.connect() as connection:
            # Without its write-ahead log, the file can be read from a read-only disk.
            connection.exec_driver_sql("PRAGMA journal_mode=DELETE")


def restore(path: Path, target: Database) -> None:
    """Fill an empty database from a backup of this or any earlier version."""
    with TemporaryDirectory(prefix="paizhuo-") as folder:
        working_copy = Path(folder, "backup.db")
        with closing(_open_file(path)) as backup:
            require_data(backup)
            _copy_file(backup, working_copy)
        with closing(_open_file(working_copy)) as upgraded:
            upgraded.migrate()
            copy_database(upgraded, target)


def move(source: Database, target: Database) -> None:
    """Copy a database that no host is using any more."""
    if census(source).workers:
        raise StoreError(
            f"A host is using {source.location}, and its next moves would be left behind. "
            "Stop it first. If it was killed, try again in half a minute."
        )
    copy_database(source, target)


def _open_file(path: Path) -> Database:
    return Database(URL.create("sqlite", database=str(path.absolute())).render_as_string())


def _copy_file(database: Database, path: Path) -> None:
    """Works for any schema, and leaves out free pages."""
    try:
        with database.engine.connect() as connection:
            connection.execute(text("VACUUM INTO :path"), {"path": str(path.absolute())})
    except DBAPIError as error:
        raise StoreError(
            f"{database.location} could not be copied to {path.parent}: {error.orig}. "
            "Check the free space there, or start from an earlier backup if it is damaged."
        ) from None
