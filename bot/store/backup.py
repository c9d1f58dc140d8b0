"""A backup is one SQLite file, whichever kind of database it comes from or goes back to."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import URL

from bot.store import sqlite_files
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.progress import Progress
from bot.store.snapshot import census, is_missing_file, require_data
from bot.store.transfer import copy_database


def back_up(database: Database, path: Path, progress: Progress | None = None) -> None:
    """Write a consistent copy to a new or empty file, and check it. A host may be running."""
    require_data(database)
    try:
        if database.is_sqlite:
            _copy_file(Path(database.location), path, progress)
        else:
            with closing(_open_file(path)) as backup:
                copy_database(database, backup, progress)
        _seal(path, progress)
    except sqlite3.Error as error:
        database.check()
        raise StoreError(
            f"{database.location} could not be copied to {path.parent}: {error}. "
            "Check the free space there."
        ) from None


def restore(path: Path, target: Database, progress: Progress | None = None) -> None:
    """Fill an empty database from a backup of this or any earlier version."""
    with _upgraded(path, progress) as backup:
        copy_database(backup, target, progress)


def replace(path: Path, target: Database, progress: Progress | None = None) -> Path | None:
    """Restore in the place of a SQLite file. Returns the new name of that, if there was one."""
    if not target.is_sqlite:
        raise StoreError("--replace is for SQLite. On PostgreSQL, restore to a new database.")
    file = Path(target.location)
    try:
        with _upgraded(path, progress) as backup:
            _require_unused(file)
            file.parent.mkdir(0o700, parents=True, exist_ok=True)
            with TemporaryDirectory(prefix=".paizhuo-", dir=file.parent) as folder:
                draft = Path(folder, file.name)
                with closing(_open_file(draft)) as restored:
                    copy_database(backup, restored, progress)
                _require_unused(file)  # a supervisor may have started the host meanwhile
                return _swap(draft, file)
    except OSError as error:
        raise StoreError(f"{file} cannot be replaced: {error.strerror}.") from None


def move(source: Database, target: Database, progress: Progress | None = None) -> None:
    """Copy a database that no host is using any more."""
    if census(source).workers:
        raise StoreError(
            f"A host is using {source.location}, and its next moves would be left behind. "
            "Stop it first. If it was killed, try again in half a minute."
        )
    copy_database(source, target, progress)


@contextmanager
def _upgraded(path: Path, progress: Progress | None) -> Iterator[Database]:
    """A working copy of a backup, in the present schema and in a new generation."""
    with TemporaryDirectory(prefix="paizhuo-") as folder:
        copy = Path(folder, "backup.db")
        with closing(_open_file(path)) as backup:
            try:
                if not is_missing_file(backup):
                    _copy_file(path, copy, progress)
                    _seal(copy, progress)
            except sqlite3.Error as error:
                remedy = "Try an earlier backup." if sqlite_files.is_damage(error) else ""
                raise StoreError(f"{path} cannot be restored: {error}. {remedy}".strip()) from None
            require_data(backup)
        with closing(_open_file(copy)) as upgraded:
            upgraded.migrate(is_scratch=True)
            yield upgraded


def _copy_file(file: Path, copy: Path, progress: Progress | None) -> None:
    def report() -> bool:
        if progress:
            progress("Copying the file", copy.stat().st_size if copy.exists() else 0, size)
        return False

    size = file.stat().st_size
    report()
    sqlite_files.copy_instant(file, copy, report)


def _seal(copy: Path, progress: Progress | None) -> None:
    if progress:
        progress("Checking")
    sqlite_files.seal(copy)


def _require_unused(file: Path) -> None:
    if sqlite_files.is_in_use(file):
        raise StoreError(f"{file} is in use, and is left as it is. Stop the host first.")


def _swap(draft: Path, file: Path) -> Path | None:
    old = file.with_name(f"{file.name}.replaced-{time.strftime('%Y%m%d-%H%M%S', time.gmtime())}")
    while old.exists():
        old = old.with_name(f"{old.name}+")
    try:
        sqlite_files.rename(file, old)  # even a deleted file may have left its log
        draft.rename(file)
    finally:
        if draft.exists():
            sqlite_files.rename(old, file)
    return old if old.exists() else None


def _open_file(path: Path) -> Database:
    return Database(URL.create("sqlite", database=str(path.absolute())).render_as_string())
