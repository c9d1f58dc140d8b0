"""Looks out for the troubles that raise no error: a platform that stays down, and a full disk."""

from datetime import UTC, datetime

from bot.clock import Clock
from bot.manager.unit_of_work import Worker
from bot.monitoring import troubles
from bot.store.database import Database
from bot.store.disk import disk_of
from bot.strings import _
from bot.tables.outages import WORTH_TELLING

TIME_TO_CONNECT = 60

_DISK_AGAIN_AFTER = 3600


class Watch:
    def __init__(self, database: Database, worker: Worker, clock: Clock) -> None:
        self._database, self._worker, self._clock = database, worker, clock
        self._started = clock.source.monotonic()
        self._has_been_up: set[str] = set()
        self._reported: dict[str, float | None] = {}  # by platform: when that outage began
        self._disk_due = self._started

    def look(self) -> None:
        for name in self._worker.serves:
            self._look_at_platform(name)
        self._look_at_disk()

    def _look_at_platform(self, name: str) -> None:
        platform = self._worker.platforms.get(name)  # None: it has never been connected
        down_at = platform.down_at if platform else 0
        if down_at is None:
            self._has_been_up.add(name)
            return
        if name in self._has_been_up:
            seconds, threshold = self._clock.now() - down_at, WORTH_TELLING
        else:
            seconds, threshold = self._clock.source.monotonic() - self._started, TIME_TO_CONNECT
        if seconds >= threshold and self._reported.get(name) != down_at:
            self._reported[name] = down_at
            since = datetime.fromtimestamp(self._clock.source.wall() - seconds, UTC)
            text = _(
                "{platform} went down at {time} UTC. Its players lose no time. "
                "`paizhuo status` shows whether it is back.",
                platform=name.title(),
                time=f"{since:%H:%M}",
            )
            troubles.report(f"down:{name}:{down_at}", text)

    def _look_at_disk(self) -> None:
        now = self._clock.source.monotonic()
        if now >= self._disk_due and (disk := disk_of(self._database)) and disk.is_nearly_full:
            self._disk_due = now + _DISK_AGAIN_AFTER
            text = _(
                "The database's disk is nearly full: {free} MB are left. Make room, or moves "
                "and backups will fail.",
                free=disk.free // 1_000_000,
            )
            troubles.report("disk", text)
