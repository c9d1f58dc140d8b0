"""A backup is one SQLite file, whichever kind of database it comes from or goes back to."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.store import files, sqlite_files
from bot.store.backup_folder import Occasion
from bot.store.database import Database
from bot.store.disk import size_of
from bot.store.errors import BackupFailed, StoreError
from bot.store.progress import Progress
from bot.store.snapshot import census, require_data
from bot.store.sqlite_files import ShouldStop
from bot.store.transfer import copy_database


def back_up(
    database: Database, path: Path, progress: Progress | None = None, should_stop: ShouldStop = None
) -> None:
    """Write a consistent copy to a new or empty file, and check it. A host may be running."""
    require_data(database)
    try:
        if database.file:
            _copy_file(database.file, path, progress, should_stop)
        else:
            with closing(Database(path)) as backup:
                copy_database(database, backup, progress, should_stop)
        if progress:
            progress("Checking")
        sqlite_files.seal(path, should_stop)
    except sqlite3.Error as error:
        database.check(should_stop)
        raise BackupFailed(path.parent, files.cause_of(error, path)) from None


def take(
    database: Database, occasion: Occasion, now: float, should_stop: ShouldStop = None
) -> Path:
    """A backup in the database's own folder for them."""
    try:
        return database.backups.add(
            occasion, now, size_of(database), lambda to: back_up(database, to, None, should_stop)
        )
    except OSError as error:
        raise BackupFailed(database.backups.path, error.strerror or str(error)) from None


@contextmanager
def upgraded(path: Path, progress: Progress | None = None) -> Iterator[Database]:
    """A working copy of any release's backup, in the present schema and in a new generation."""
    with TemporaryDirectory(prefix="paizhuo-") as folder, closing(Database(path)) as backup:
        copy = Path(folder, "backup.db")
        try:
            back_up(backup, copy, progress)
        except StoreError as error:
            if not (backup.damage or sqlite_files.is_damage(error.__context__)):
                raise
            raise StoreError(f"{path} is damaged. Try an earlier backup.") from None
        with closing(Database(copy)) as database:
            database.migrate(is_scratch=True)
            yield database


def replace(source: Database, target: Database, progress: Progress | None = None) -> Path | None:
    """Put the source's data in the place of the target's. Returns the file that keeps those."""
    if not target.file:
        if target.is_blank():
            copy_database(source, target, progress)
            return None
        target.migrate()
        old = take(target, "replaced", time.time())
        require_unused(target)  # a supervisor may have started the host meanwhile
        copy_database(source, target, progress, replacing=True)
        return old
    file = target.file.resolve() if target.file.is_symlink() else target.file
    try:
        files.create(file.parent, is_folder=True)
        with TemporaryDirectory(prefix=".paizhuo-", dir=file.parent) as folder:
            draft = Path(folder, file.name)
            with closing(Database(draft)) as restored:
                copy_database(source, restored, progress)
            files.hand_over(draft, file if file.exists() else file.parent)
            require_unused(target)
            return _swap(draft, file)
    except OSError as error:
        raise StoreError(f"{file} cannot be replaced: {files.cause_of(error, file)}.") from None


def require_unused(database: Database) -> None:
    database.close()
    if database.file and sqlite_files.is_in_use(database.file):
        raise StoreError(f"{database.file} is in use, and is left as it is. Stop the host first.")
    if not (database.file or database.is_blank()):
        require_no_host(database)


def require_no_host(database: Database) -> None:
    if census(database).workers:
        raise StoreError(
            f"A host is using {database.location}, and its next moves would be lost. "
            "Stop it first. If it was killed, try again in half a minute."
        )


def _copy_file(file: Path, copy: Path, progress: Progress | None, should_stop: ShouldStop) -> None:
    def report() -> bool:
        if progress:
            progress("Copying the file", copy.stat().st_size if copy.exists() else 0, size)
        return bool(should_stop and should_stop())

    size = file.stat().st_size
    report()
    sqlite_files.copy_instant(file, copy, report)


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
    files.make_private(old)
    return old if old.exists() else None
