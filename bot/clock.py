"""The host's clock, on which every deadline is stored.

It counts seconds of service. It stands still while no worker runs or the database is out of
reach, and takes no notice of the wall clock, so neither downtime nor a jump costs a player time.
Workers keep it together through a heartbeat in the database.
"""

import time
from typing import NamedTuple

BEAT = 1.0
DAY = 24 * 3600


class TimeSource:
    longest_stall = 3.0  # how far the clock runs on without a heartbeat

    def wall(self) -> float:
        return time.time()

    def monotonic(self) -> float:
        return time.monotonic()

    def cpu(self) -> float:
        return time.process_time()


class Moment(NamedTuple):
    now: float  # on the host's clock
    wall: float

    def to_wall(self, at: float) -> float:
        return self.wall + at - self.now


class Clock:
    def __init__(self, source: TimeSource) -> None:
        self.source = source
        self._anchor: tuple[float, float | None] = (0, None)  # its time, and the monotonic one

    def now(self) -> float:
        at, since = self._anchor
        if since is None:
            return at
        elapsed = max(0, self.source.monotonic() - since)  # an emulator may rewind even this
        return at + min(elapsed, self.source.longest_stall)

    def moment(self) -> Moment:
        return Moment(self.now(), self.source.wall())

    def agree(self, beat_at: float, beat_on: float) -> float:
        """The time, given the last heartbeat of any worker."""
        age = self.source.wall() - beat_on
        others_are_running = self._anchor[1] is None and 0 <= age <= 1.5 * BEAT
        return max(self.now(), beat_at + age if others_are_running else beat_at)

    def set(self, at: float, *, running: bool) -> None:
        """Called once a heartbeat is stored."""
        self._anchor = (max(at, self.now()), self.source.monotonic() if running else None)
