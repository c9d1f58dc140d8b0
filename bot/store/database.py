"""Opens the database, brings its schema up to date, and says what is wrong with it."""

import glob
import logging
import os
import re
import sqlite3
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeAlias

import sqlalchemy
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy.exc import ArgumentError, DataError, DBAPIError, OperationalError, SQLAlchemyError

from bot.store import files, generations, sqlite_files, workers
from bot.store.backup_folder import BackupFolder
from bot.store.errors import BackupFailed, DamagedDatabase, ServerAway, StoreError
from bot.store.timeouts import call_timeout

SchemaState: TypeAlias = Literal["absent", "older", "current"]

_MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x7061697A  # any number that all workers agree on
_LONGEST_MIGRATION_STEP = 600
_TIME_TO_SIGN_OFF = 7  # a host that is told to stop beats on while it sends its last messages

log = logging.getLogger(__name__)


class Database:
    def __init__(self, where: str | Path) -> None:
        """A URL, or a SQLite file."""
        self.file = file = where if isinstance(where, Path) else _file_in(where)
        self.is_sqlite = file is not None
        self.damage = ""  # once found: what it is, and what to do
        if file:
            self.engine, self.location = _sqlite_engine(file), str(file)
            self.backups = BackupFolder(Path(f"{file}.backups"), file)
        else:
            from bot.store.postgres import make_engine  # its driver takes a while to import

            url = _postgres_url(str(where))
            self.engine, self.location = make_engine(url), url.set(query={}).render_as_string()
            parts = url.host or url.query.get("host"), url.port, url.database or url.username
            name = re.sub(r"[^\w.]+", "-", "-".join(map(str, filter(None, ("postgresql", *parts)))))
            self.backups = BackupFolder(files.data_folder() / f"{name}.backups", None)

    def migrate(
        self, *, is_scratch: bool = False, should_stop: sqlite_files.ShouldStop = None
    ) -> None:
        """Create or upgrade the schema. A database from a newer version is left untouched.

        A scratch copy needs no backup, and the workers that it lists do not use it.
        """
        with self.explained():
            self.refuse_if_unusable()
            self.create_file()
            self._make_private()
            if not is_scratch:
                self._wait_for_older_workers(should_stop)
            with self.engine.connect() as connection, call_timeout(_LONGEST_MIGRATION_STEP):
                self._lock_schema(connection)
                state = self.schema_state(connection)
                if state == "older" and not is_scratch:
                    self._back_up_first()
                if state != "current":
                    _upgrade(connection, "head")
                if generations.put_in_service(connection):
                    generations.begin(connection)
                connection.commit()
                if self.file:
                    connection.exec_driver_sql("PRAGMA journal_mode=WAL")

    def create_file(self) -> None:
        if file := self.file:
            try:
                files.create(file)
                files.make_private(file)
            except OSError as error:
                raise StoreError(f"{file} cannot be made: {files.cause_of(error, file)}.") from None

    def begin_with_schema(self, connection: sqlalchemy.Connection, revision: str) -> None:
        """Begin a transaction, and bring the schema to that revision in it. The caller commits."""
        self._lock_schema(connection)
        _upgrade(connection, revision)

    def _lock_schema(self, connection: sqlalchemy.Connection) -> None:
        """Workers that start together take turns, and the later ones find nothing to do."""
        lock = f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
        connection.exec_driver_sql("BEGIN IMMEDIATE" if self.file else lock)

    def close(self) -> None:
        self.engine.dispose()

    def replaced(self) -> list[Path]:
        """The files in which restores have kept what was there before."""
        if not self.file:
            return [backup.path for backup in self.backups.kept("replaced")]
        file = self.file.resolve()
        return list(file.parent.glob(f"{glob.escape(file.name)}.replaced-*[0-9+]"))

    def schema_state(self, connection: sqlalchemy.Connection) -> SchemaState:
        """A schema from a newer version is a `StoreError`."""
        revision = None
        if sqlalchemy.inspect(connection).has_table("alembic_version"):
            revision = connection.scalar(sqlalchemy.text("SELECT version_num FROM alembic_version"))
        if revision is None:
            return "absent"
        if revision not in _revisions():
            raise StoreError(
                f"{self.location} was written by a newer Paizhuo (schema {revision}) and has "
                "been left as it is. Upgrade Paizhuo first."
            )
        return "current" if revision == _revisions()[0] else "older"

    def is_blank(self) -> bool:
        if self.file:
            return sqlite_files.is_blank(self.file)
        with self.explained(), self.engine.connect() as connection:
            return self.schema_state(connection) == "absent"

    def check(self, should_stop: sqlite_files.ShouldStop = None) -> None:
        """Read a SQLite file through, or until told to stop, and raise if it is damaged."""
        try:
            if self.file:
                sqlite_files.check(self.file, should_stop)
        except sqlite3.Error as error:
            if sqlite_files.is_damage(error):
                raise self.failure(error) from None

    def refuse_if_unusable(self, *, writing: bool = True) -> None:
        """Also if it is lost: the backups of a new database would push out the old one's."""
        if cause := self._obstacle(writing):
            raise StoreError(f"{self.location} cannot be used: {cause}.")
        if self.backups.newest() and self.is_blank():
            raise StoreError(
                f"{self.location} is missing or empty, but it has backups. To start afresh, move "
                f"{self.backups.path} away. {self._way_back()}"
            )

    def check_still_there(self) -> None:
        """For a running host, which would go on writing to a deleted file."""
        if self.file and (sqlite_files.is_backup(self.file) or self.is_blank()):
            self.damage = f"{self.file} was overwritten, deleted or emptied. {self._way_back()}"
            raise DamagedDatabase(self.damage)

    @contextmanager
    def explained(self) -> Iterator[None]:
        """Turns the driver's errors into a `StoreError` for the command line."""
        try:
            yield
        except DBAPIError as error:
            cause = self.failure(error)
            if self.damage:
                raise cause from None
            fault = f"{self.location} cannot be used: {cause}."
            if self.file or not isinstance(error, OperationalError):
                raise StoreError(fault) from None
            raise ServerAway(
                f"{fault} Check that the server runs, and the user, password and name in the URL."
            ) from None

    def failure(self, error: Exception) -> StoreError:
        """A driver's error as ours. If it shows damage, that is remembered."""
        origin = getattr(error, "orig", None) or error
        if sqlite_files.is_damage(origin):
            self.damage = self.damage or self._describe_damage(str(origin))
            return DamagedDatabase(self.damage)
        # Without the values, which may be hidden cards: later lines and data errors quote them.
        may_quote = isinstance(error, SQLAlchemyError) and not isinstance(error, DBAPIError)
        if may_quote or isinstance(error, DataError):
            return StoreError(type(origin).__name__)
        cause = self._obstacle(writing=True) if sqlite_files.is_out_of_reach(origin) else ""
        return StoreError(cause or str(origin).strip().partition("\n")[0])

    def _obstacle(self, writing: bool) -> str:
        parts = [self.file, *sqlite_files.logs_of(self.file)] if self.file else []
        return next(filter(None, (files.obstacle(part, writing=writing) for part in parts)), "")

    def _make_private(self) -> None:
        """An earlier release, or `cp`, may have left them open to all."""
        paths = [*self.replaced(), *(backup.path for backup in self.backups.kept("*"))]
        for path in paths + (sqlite_files.logs_of(self.file) if self.file else []):
            files.make_private(path)

    def _describe_damage(self, cause: str) -> str:
        fault = f"{self.location} is damaged ({cause}), and has been left as it is."
        return f"{fault} {self._way_back('If not, move this file away to start afresh.')}"

    def _way_back(self, last_resort: str = "") -> str:
        if backup := self.backups.newest(check_again=True):
            taken = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(backup.taken_on))
            return (
                f"The newest good backup is from {taken}. To go back to it, stop the host, and "
                f"with its settings run: paizhuo restore --replace {files.quoted(backup.path)}"
            )
        return (
            "No good backup is known. If you have one elsewhere, stop the host and run "
            f"`paizhuo restore --replace FILE`. {last_resort}"
        ).strip()

    def _wait_for_older_workers(self, should_stop: sqlite_files.ShouldStop) -> None:
        """A crashed worker's heartbeat is fresh too, so only one that keeps beating is refused."""
        began = changed = time.monotonic()
        if seen := self._older_beats():
            log.warning("An older Paizhuo has just used the database. Waiting for it to stop.")
        # On our own clock, because a wall clock that was set back would keep a heartbeat fresh.
        while seen and time.monotonic() - changed < workers.SILENT_SECONDS:
            time.sleep(0.25)
            beats = self._older_beats()
            if beats.items() - seen.items():
                changed = time.monotonic()
            if changed - began > _TIME_TO_SIGN_OFF or (should_stop and should_stop()):
                raise StoreError(
                    f"An older Paizhuo is using {self.location}, so it has not been upgraded. "
                    "Stop that first."
                )
            seen = beats

    def _older_beats(self) -> dict[str, float]:
        with self.engine.connect() as connection:
            if self.schema_state(connection) != "older":
                return {}
            with call_timeout(_LONGEST_MIGRATION_STEP):  # another worker may be upgrading it
                beats = workers.fresh_beats(connection, time.time())
            return beats if self.schema_state(connection) == "older" else {}

    def _back_up_first(self) -> None:
        from bot.store.backup import take  # which is built on this class

        self.check()
        try:
            path = take(self, "upgrade", time.time())
        except BackupFailed as error:
            raise StoreError(f"The database has not been upgraded. {error}") from None
        self.backups.thin_out(0, time.time())
        log.info("Upgrading the database. The way back is %s", path)


def _upgrade(connection: sqlalchemy.Connection, revision: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)


@cache
def _revisions() -> list[str]:
    """The newest first."""
    return [script.revision for script in ScriptDirectory(_MIGRATIONS).walk_revisions()]


def _file_in(url: str) -> Path | None:
    """The name as it is written, unless a database lies where it leads as a URL, with `%20`."""
    if not url.startswith("sqlite:///") or url.removeprefix("sqlite:///") in ("", ":memory:"):
        return None
    decoded = sqlalchemy.make_url(url).database or ""
    if os.path.isfile(decoded) or os.path.isdir(f"{decoded}.backups"):  # noqa: PTH112, PTH113
        return Path(decoded)
    return Path(re.sub(r"^sqlite:///|\?\w+=[^/]*$", "", url))


def _postgres_url(url: str) -> sqlalchemy.URL:
    with suppress(ArgumentError, ValueError):
        if (parsed := sqlalchemy.make_url(url)).get_backend_name() in ("postgres", "postgresql"):
            return parsed.set(drivername="postgresql")
    raise StoreError("DATABASE_URL must be sqlite:///FILE or postgresql://USER@HOST/NAME.")


def _sqlite_engine(path: Path) -> sqlalchemy.Engine:
    engine = sqlalchemy.create_engine(
        sqlalchemy.URL.create("sqlite", database=str(path)),
        connect_args={"timeout": 10},
        hide_parameters=True,
    )
    sqlalchemy.event.listen(engine, "do_connect", lambda *_: sqlite_files.drop_stale_log(path))

    @sqlalchemy.event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        # What /forget erases must not linger in free pages.
        connection.execute("PRAGMA secure_delete=ON")
        connection.execute("PRAGMA synchronous=FULL")

    return engine
