"""Checks, copies and moves whole SQLite files, of any schema."""

import os
import re
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path, PurePath
from typing import TypeAlias

# Asked now and then during long work. True ends it, with `sqlite3.OperationalError`.
ShouldStop: TypeAlias = Callable[[], bool] | None

# In a file's header, so that a backup is known for one even if it is put in place with `cp`.
BACKUP_MARK = 1
_MODE_BYTE, _WITHOUT_LOG = 18, 1  # in the same header

# SQLite cannot tell that the last page of a long value has been zeroed. But JSON has no NUL.
_JSON_COLUMNS = """
    SELECT t.name, c.name FROM sqlite_master AS t, pragma_table_info(t.name) AS c
    WHERE t.type = 'table'
    AND c.name IN
    ('document', 'record', 'letter', 'content', 'preferences', 'contact', 'activity')"""
_ZEROED = """SELECT 1 FROM "{}" WHERE substr(CAST("{}" AS BLOB), -1) = x'00' LIMIT 1"""


class Damaged(sqlite3.DatabaseError):
    pass


def is_damage(error: BaseException | None) -> bool:
    is_known = _code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return is_known or isinstance(error, Damaged)


def is_out_of_reach(error: BaseException) -> bool:
    return _code(error) in (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_READONLY, sqlite3.SQLITE_IOERR)


def check(file: Path, should_stop: ShouldStop = None, *, thoroughly: bool = False) -> None:
    """Reads every page and writes none. A thorough check also compares indexes with rows."""
    with closing(_connect(file, "ro", should_stop)) as connection:
        kind = "integrity" if thoroughly else "quick"
        (verdict,) = connection.execute(f"PRAGMA {kind}_check(1)").fetchone()
        if verdict != "ok":
            raise Damaged(verdict.splitlines()[-1])
        for table, column in connection.execute(_JSON_COLUMNS).fetchall():
            if connection.execute(_ZEROED.format(table, column)).fetchone():
                raise Damaged(f"a row of `{table}` ends in zeros")


def is_blank(file: Path) -> bool:
    """Whether it is missing or has no schema. One that cannot be read is not blank."""
    if not os.access(file, os.F_OK) or file.stat().st_size == 0:
        return True
    with suppress(sqlite3.Error), closing(_connect(file, "ro")) as connection:
        query = "SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'"
        return connection.execute(query).fetchone() is None
    return False


def is_backup(file: Path) -> bool:
    """Whether it is one that has never been in service. Its own header says so, not its log."""
    with (
        suppress(sqlite3.Error, OSError),
        closing(sqlite3.connect(f"{uri(file.absolute())}?mode=ro&immutable=1", uri=True)) as alone,
    ):
        # Asked first, because closing a file that is in service would drop SQLite's locks on it.
        if alone.execute("PRAGMA user_version").fetchone() == (BACKUP_MARK,):
            with file.open("rb") as opened:
                return opened.read(_MODE_BYTE + 1)[-1] == _WITHOUT_LOG
    return False


def logs_of(file: Path) -> list[Path]:
    return [Path(os.path.realpath(file) + suffix) for suffix in ("-wal", "-shm")]


def drop_stale_log(file: Path) -> None:
    """SQLite would replay a killed host's log into a backup that was copied over its file."""
    logs = logs_of(file)
    try:
        for log in logs if os.access(logs[0], os.F_OK) and is_backup(file) else ():
            log.unlink(missing_ok=True)
    except OSError as error:
        raise sqlite3.OperationalError(f"{logs[0]} must be deleted ({error.strerror})") from None


def empty_log(file: Path) -> None:
    """So that what has been erased is gone from it too. It gives way to any other user."""
    with suppress(sqlite3.Error), closing(_connect(file, "rw")) as connection:
        connection.executescript("PRAGMA busy_timeout=0; PRAGMA wal_checkpoint(TRUNCATE)")


def is_sound(file: Path) -> bool:
    try:
        check(file)
        return not is_blank(file)
    except (sqlite3.Error, OSError):
        return False


def copy_instant(file: Path, copy: Path, should_stop: ShouldStop = None) -> None:
    """One instant of a file that may be in use, without its free pages."""
    with closing(_connect(file, "ro", should_stop)) as connection:
        connection.execute("VACUUM INTO ?", [str(copy.absolute())])


def seal(backup: Path, should_stop: ShouldStop = None) -> None:
    """Mark a finished copy as a backup, and check it."""
    with closing(_connect(backup, "rw")) as connection:
        # Without a write-ahead log, the file can be read from a read-only disk.
        connection.execute("PRAGMA journal_mode=DELETE")
        connection.execute(f"PRAGMA user_version={BACKUP_MARK}")
    check(backup, should_stop, thoroughly=True)


def is_in_use(file: Path) -> bool:
    """Whether any program has it open, even one that has stopped writing."""
    try:
        with closing(_connect(file, "rw")) as connection:
            connection.executescript(
                "PRAGMA busy_timeout=500; PRAGMA locking_mode=EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK"
            )
    except sqlite3.Error as error:
        return _code(error) == sqlite3.SQLITE_BUSY
    return False


def rename(file: Path, new: Path) -> None:
    """With its log, which would otherwise be replayed into the next file of that name."""
    for suffix in ("-wal", "-shm", "-journal", ""):
        if (part := Path(f"{file}{suffix}")).exists():
            part.rename(f"{new}{suffix}")


def uri(absolute: PurePath) -> str:
    """SQLite takes a network share's server only as a part of the path."""
    return re.sub("^file://(?!/)", "file:////", absolute.as_uri())


def _connect(file: Path, mode: str, should_stop: ShouldStop = None) -> sqlite3.Connection:
    drop_stale_log(file)
    connection = sqlite3.connect(f"{uri(file.absolute())}?mode={mode}", uri=True, timeout=10)
    connection.set_progress_handler(should_stop, 10_000)
    return connection


def _code(error: BaseException | None) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
