"""A rate limit: so many seconds for each call, with a few in hand after a rest."""

import time


class Allowance:
    def __init__(self, interval: float, burst: int) -> None:
        self.interval, self._burst = interval, burst
        self._rested_at = 0.0

    def wait(self, reserve: int = 0) -> float:
        """Seconds until a call may be made that leaves `reserve` more in hand."""
        in_hand = (self._burst - 1 - reserve) * self.interval
        return max(0, self._rested_at - in_hand - time.monotonic())

    def spend(self) -> None:
        if self.interval:
            self._rested_at = max(self._rested_at, time.monotonic()) + self.interval

    @property
    def debt(self) -> float:
        """Seconds until it is whole again."""
        return max(0, self._rested_at - time.monotonic())
