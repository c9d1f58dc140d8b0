"""One side of a chess clock. It runs while nothing stops it, and knows nothing of why."""

from typing import Literal, TypeAlias

from bot.tables.stored import Stored

Stop: TypeAlias = Literal[
    "prompt",  # it has not arrived
    "outage",  # the player's platform is down
    "pause",
    "alone",  # nobody else is kept waiting
    "stand-in",  # a computer has the seat
    "check",  # the time is up, if the platform proves to work
]
ClockAlarm: TypeAlias = Literal[
    "plan",  # an answer given in advance makes the move
    "ring",  # the player gets a new private message
    "warn",
]


class TurnClock(Stored):
    limit: float
    stops: list[Stop]
    used: float = 0  # until it was last started
    since: float = 0  # when that was
    alarms: dict[ClockAlarm, float] = {}  # after so many seconds of running

    def used_by(self, now: float) -> float:
        if self.has_reached(self.limit, now):  # to the last bit, which a sum might miss
            return self.limit
        return self.used + (0 if self.stops else max(0, now - self.since))

    def left(self, now: float) -> float:
        return self.limit - self.used_by(now)

    def stop(self, reason: Stop, now: float) -> None:
        if reason not in self.stops:
            self.used = self.used_by(now)
            self.stops.append(reason)

    def start(self, reason: Stop, now: float) -> None:
        """It runs again once no other reason is left."""
        if reason in self.stops:
            self.stops.remove(reason)
            self.since = now

    def give_back(self, seconds: float, now: float) -> None:
        """So many of the seconds since it was started turn out not to count."""
        self.since = min(self.since + seconds, now)

    def turn_back(self, seconds: float) -> None:
        """The same, for a clock that has been stopped since."""
        self.used = max(0, self.used - seconds)

    def extend_to(self, limit: float, now: float) -> None:
        """Time that passed after the old limit does not count towards the new one."""
        self.used, self.since = self.used_by(now), now
        self.limit = max(self.limit, limit)

    def leave_at_least(self, seconds: float, now: float) -> None:
        used = self.used_by(now)
        self.extend_to(used + seconds, now)
        if "warn" in self.alarms:
            self.alarms["warn"] = max(self.alarms["warn"], used + seconds / 2)

    def reset(self, now: float) -> None:
        self.used, self.since = 0, now

    def has_reached(self, seconds: float, now: float) -> bool:
        return not self.stops and self._time_of(seconds) <= now

    def take(self, alarm: ClockAlarm, now: float) -> bool:
        """Whether the alarm has gone off. It does so once."""
        is_due = alarm in self.alarms and self.has_reached(self.alarms[alarm], now)
        if is_due:
            del self.alarms[alarm]
        return is_due

    def wake_at(self) -> float | None:
        return None if self.stops else self._time_of(min([self.limit, *self.alarms.values()]))

    def _time_of(self, seconds: float) -> float:
        return self.since + seconds - self.used
