"""Checks, copies and moves whole SQLite files, of any schema."""

import os
import sqlite3
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeAlias

# Asked now and then during long work. True ends it, with `sqlite3.OperationalError`.
ShouldStop: TypeAlias = Callable[[], bool] | None

# In a file's header, so that a backup is known for one even if it is put in place with `cp`.
BACKUP_MARK = 1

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
    primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    is_known = primary_code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return is_known or isinstance(error, Damaged)


def check(file: Path, should_stop: ShouldStop = None, *, thoroughly: bool = False) -> None:
    """Reads every page and writes none. To be thorough is to compare each index with its table."""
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


def create(file: Path) -> None:
    """Unless it has data. It will hold hidden cards, which no other user may read."""
    file.parent.mkdir(0o700, parents=True, exist_ok=True)
    if is_blank(file):
        file.touch(0o600)
        with suppress(PermissionError):  # somebody else has made it for us
            file.chmod(0o600)


def is_sound(file: Path) -> bool:
    try:
        check(file)
        return not is_blank(file)
    except (sqlite3.Error, OSError):
        return False


def copy_checked(file: Path, copy: Path, should_stop: ShouldStop = None) -> None:
    copy_instant(file, copy, should_stop)
    seal(copy, should_stop)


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
        return error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY
    return False


def rename(file: Path, new: Path) -> None:
    """With its log, which would otherwise be replayed into the next file of that name."""
    for suffix in ("-wal", "-shm", "-journal", ""):
        if (part := Path(f"{file}{suffix}")).exists():
            part.rename(f"{new}{suffix}")


def _connect(file: Path, mode: str, should_stop: ShouldStop = None) -> sqlite3.Connection:
    connection = sqlite3.connect(f"{file.absolute().as_uri()}?mode={mode}", uri=True, timeout=10)
    connection.set_progress_handler(should_stop, 10_000)
    return connection
