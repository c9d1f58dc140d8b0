"""Is the host well, and is anyone playing?"""

import threading
from collections.abc import Iterator
from contextlib import suppress
from typing import Literal, NamedTuple

from bot.background.watch import TIME_TO_CONNECT
from bot.store import access, last_backup, outbox, overview, platforms, tables, troubles, workers
from bot.store.backup_folder import Backup
from bot.store.database import Database
from bot.store.disk import Disk, disk_of, size_of
from bot.store.errors import DamagedDatabase
from bot.store.overview import Counts
from bot.store.snapshot import snapshot
from bot.store.transaction import Transaction
from bot.store.troubles import Trouble
from bot.store.workers import Running

_LONGEST_WAIT = 600  # in the outbox, where load explains up to 150 s
_LONGEST_LAG = 60
_BACKUP_OVERDUE = 2 * 24 * 3600
_TIME_TO_BACK_UP = 3600
_TIME_TO_CHECK = 0.4


class PlatformStatus(NamedTuple):
    name: str
    state: Literal["up", "connecting", "down"]
    since_on: float
    load: float


class Status(NamedTuple):
    on: float
    workers: list[Running]
    platforms: list[PlatformStatus]
    tables: Counts
    timer_lag: float
    waiting_messages: int
    oldest_message: float
    blocked: int
    allowed: int
    size: int
    disk: Disk | None
    backup: Backup | None
    troubles: list[Trouble]


def read_status(database: Database, wall: float) -> Status:
    with snapshot(database) as connection:
        tx = Transaction(connection)
        now, running = workers.read_clock(tx, "", wall), workers.running(tx, wall)
        next_wake, served = tables.next_wake(tx, ""), list(_platforms(tx, running, wall))
        return Status(
            wall,
            running,
            served,
            overview.counts(tx),
            0 if next_wake is None else max(0, now - next_wake),
            *outbox.backlog(tx, "", now, [each.name for each in served]),
            len(access.targets(tx, "blocked")),
            len(access.targets(tx, "allowed")),
            size_of(database),
            disk_of(database),
            max(filter(None, [database.backups.newest(), last_backup.read(tx)]), default=None),
            troubles.recent(tx, wall),
        )


def running_workers(database: Database, wall: float) -> list[Running]:
    with snapshot(database) as connection:
        return workers.running(Transaction(connection), wall)


def look_for_damage(database: Database) -> None:
    """A host cannot note damage in the file itself, so check as much as a moment allows."""

    def check() -> None:
        with suppress(DamagedDatabase):  # the database remembers it
            database.check()

    # Before 3.41, SQLite cannot be interrupted in its check.
    checking = threading.Thread(target=check, daemon=True)
    checking.start()
    checking.join(_TIME_TO_CHECK)
    if database.damage:
        raise DamagedDatabase(database.damage)


def problems(status: Status, *, backs_up_daily: bool) -> Iterator[str]:
    """What is wrong now. Past errors are left out, or cron would repeat them for days."""
    if not status.workers:
        yield "No host is running. Start it with `paizhuo run`."
    for platform in status.platforms:
        if platform.state == "down":
            yield f"{platform.name.title()} is down. `paizhuo doctor` checks its token and network."
    if count := status.tables.set_aside:
        yield f"Tables set aside: {count:,}. `paizhuo tables --aside` lists them."
    if status.workers and status.timer_lag > _LONGEST_LAG:
        yield "Turn timers are over a minute late. See the log."
    if status.workers and status.oldest_message > _LONGEST_WAIT:
        yield "Messages have been waiting for over ten minutes."
    if status.disk and status.disk.is_nearly_full:
        yield "The database's disk is nearly full."
    backed_up_on = status.backup.taken_on if status.backup else 0
    is_due = any(status.on - each.about.started_on > _TIME_TO_BACK_UP for each in status.workers)
    if any(each.key == "backup" and each.last_on > backed_up_on for each in status.troubles):
        yield "The last backup failed."
    elif backs_up_daily and is_due and status.on - backed_up_on > _BACKUP_OVERDUE:
        yield "There is no backup from the last two days."


def _platforms(tx: Transaction, running: list[Running], wall: float) -> Iterator[PlatformStatus]:
    """Only the platforms for which a running worker has a token."""
    stored = platforms.read(tx, "")
    for name in sorted({name for each in running for name in each.about.serves}):
        started_on = min(each.about.started_on for each in running if name in each.about.serves)
        shared = stored.get(name)
        since_on = max(started_on, shared.since_on if shared else 0)
        if shared and shared.availability.down_at is None:
            yield PlatformStatus(name, "up", since_on, shared.availability.load)
        elif since_on == started_on and wall - started_on < TIME_TO_CONNECT:
            yield PlatformStatus(name, "connecting", since_on, 0)
        else:
            yield PlatformStatus(name, "down", since_on, 0)
