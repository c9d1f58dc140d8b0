"""Opens the database, brings its schema up to date, and says what is wrong with it."""

import logging
import shlex
import sqlite3
import time
from functools import cache
from pathlib import Path
from typing import Any, Literal, TypeAlias

import sqlalchemy
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy.exc import ArgumentError, DataError, DBAPIError, SQLAlchemyError

from bot.store import generations, sqlite_files, workers
from bot.store.backup_folder import BackupFolder
from bot.store.errors import DamagedDatabase, StoreError
from bot.store.timeouts import call_timeout

SchemaState: TypeAlias = Literal["absent", "older", "current"]

_MIGRATIONS = Path(__file__).parent / "migrations"
_MIGRATION_LOCK = 0x7061697A  # any number that all workers agree on
_LONGEST_MIGRATION_STEP = 600
_TIME_TO_SIGN_OFF = 7  # a host that is told to stop beats on while it sends its last messages

log = logging.getLogger(__name__)


class Database:
    def __init__(self, url: str) -> None:
        try:
            parsed = sqlalchemy.make_url(url.replace("postgres://", "postgresql://", 1))
        except (ArgumentError, ValueError):
            parsed = sqlalchemy.URL.create("unreadable")
        self.is_sqlite = parsed.get_backend_name() == "sqlite"
        self.damage = ""  # once found: what it is, and what to do
        if self.is_sqlite and parsed.database and parsed.database != ":memory:":
            self.engine = _sqlite_engine(Path(parsed.database).expanduser())
        elif parsed.get_backend_name() == "postgresql":
            from bot.store.postgres import make_engine  # its driver takes a while to import

            self.engine = make_engine(parsed)
        else:
            raise StoreError("DATABASE_URL must be sqlite:///FILE or postgresql://USER@HOST/NAME.")

    def migrate(
        self, *, is_scratch: bool = False, should_stop: sqlite_files.ShouldStop = None
    ) -> None:
        """Create or upgrade the schema. A database from a newer version is left untouched.

        A scratch copy needs no backup, and the workers that it lists do not use it.
        """
        try:
            self.refuse_if_lost()
            if self.is_sqlite:
                sqlite_files.create(Path(self.location))
            if not is_scratch:
                self._wait_for_older_workers(should_stop)
            with self.engine.connect() as connection:
                state = self.schema_state(connection)
                if state == "older" and not is_scratch and self.backups:
                    self._back_up_first(self.backups)
                if state != "current":
                    with call_timeout(_LONGEST_MIGRATION_STEP):
                        self.begin_with_schema(connection, "head")
                        connection.commit()
                if self.is_sqlite:
                    _put_in_service(connection)
        except (DBAPIError, OSError) as error:
            failure = self.failure(error)
            if self.damage:
                raise failure from None
            raise StoreError(
                f"The database cannot be opened: {failure}. Check DATABASE_URL."
            ) from error

    def begin_with_schema(self, connection: sqlalchemy.Connection, revision: str) -> None:
        """Begin a transaction, and bring the schema to that revision in it. The caller commits."""
        # Workers that start together take turns, and the later ones find nothing to do.
        lock = f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})"
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
        connection.exec_driver_sql("BEGIN IMMEDIATE" if self.is_sqlite else lock)
        command.upgrade(config, revision)

    def close(self) -> None:
        self.engine.dispose()

    @property
    def location(self) -> str:
        """The file, or the URL without its password."""
        url = self.engine.url
        if self.is_sqlite:
            return str(url.database)
        return url.set(drivername="postgresql", query={}).render_as_string()

    @property
    def backups(self) -> BackupFolder | None:
        """None on PostgreSQL, whose server has backups of its own."""
        return BackupFolder(Path(self.location)) if self.is_sqlite else None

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

    def check(self, should_stop: sqlite_files.ShouldStop = None) -> None:
        """Read a SQLite file through, or until told to stop, and raise if it is damaged."""
        try:
            if self.is_sqlite:
                sqlite_files.check(Path(self.location), should_stop)
        except sqlite3.Error as error:
            if sqlite_files.is_damage(error):
                raise self.failure(error) from None

    def refuse_if_lost(self) -> None:
        """Backups show that there was a database, and those of a new one would push them out."""
        if self.backups and self.backups.newest() and sqlite_files.is_blank(Path(self.location)):
            raise StoreError(
                f"{self.location} is missing or empty, but it has backups. To start afresh, move "
                f"{self.backups.path} away. {self._way_back()}"
            )

    def check_still_there(self) -> None:
        """For a running host, which would go on writing to a deleted file."""
        if self.is_sqlite and sqlite_files.is_blank(Path(self.location)):
            self.damage = f"{self.location} has been deleted or emptied. {self._way_back()}"
            raise DamagedDatabase(self.damage)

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
        return StoreError(str(origin).strip().partition("\n")[0])

    def _describe_damage(self, cause: str) -> str:
        fault = f"{self.location} is damaged ({cause}), and has been left as it is."
        return f"{fault} {self._way_back('If not, move this file away to start afresh.')}"

    def _way_back(self, last_resort: str = "") -> str:
        if backup := self.backups and self.backups.newest(check_again=True):
            taken = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(backup.taken_on))
            return (
                f"The newest good backup is from {taken}. To go back to it, stop the host "
                f"and run: paizhuo restore --replace {shlex.quote(str(backup.path))}"
            )
        return (
            "No good backup is known. If you have one elsewhere, stop the host and run "
            f"`paizhuo restore --replace FILE`. {last_resort}"
        ).strip()

    def _wait_for_older_workers(self, should_stop: sqlite_files.ShouldStop) -> None:
        """A heartbeat is fresh after a crash too, so only one that goes on is refused."""
        began = changed = time.monotonic()
        if seen := self._older_beats():
            log.warning("An older Paizhuo has just used the database. Waiting for it to stop.")
        # Timed here as well, as a wall clock that was set back keeps a heartbeat fresh.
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

    def _back_up_first(self, backups: BackupFolder) -> None:
        self.check()
        try:
            path = backups.take("upgrade", time.time())
            backups.thin_out(0, time.time())
        except (sqlite3.Error, OSError) as error:
            raise StoreError(
                f"The database has not been upgraded, as it could not first be copied to "
                f"{backups.path} ({error}). Make room there, and start again."
            ) from None
        log.info("Upgrading the database. The way back is %s", path)


@cache
def _revisions() -> list[str]:
    """The newest first."""
    return [script.revision for script in ScriptDirectory(_MIGRATIONS).walk_revisions()]


def _put_in_service(connection: sqlalchemy.Connection) -> None:
    if connection.exec_driver_sql("PRAGMA user_version").scalar() == sqlite_files.BACKUP_MARK:
        generations.begin(connection)
        connection.exec_driver_sql("PRAGMA user_version=0")
        connection.commit()
    connection.exec_driver_sql("PRAGMA journal_mode=WAL")


def _sqlite_engine(path: Path) -> sqlalchemy.Engine:
    engine = sqlalchemy.create_engine(
        sqlalchemy.URL.create("sqlite", database=str(path)),
        connect_args={"timeout": 10},
        hide_parameters=True,
    )

    @sqlalchemy.event.listens_for(engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        # What /forget erases must not linger in free pages.
        connection.execute("PRAGMA secure_delete=ON")
        connection.execute("PRAGMA synchronous=FULL")

    return engine
