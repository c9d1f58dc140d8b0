"""Limits on a bot as a whole. Those per channel come in headers, which the library obeys."""

import asyncio
import time
from collections import deque

_REQUESTS_A_SECOND = 45  # of 50: requests bunch up on the way
_BETWEEN_LOGINS = 5.0
_LONGEST_BACK_OFF = 300.0
_HOUR = 3600.0


class RequestPacer:
    def __init__(self) -> None:
        self._starts = deque([float("-inf")] * _REQUESTS_A_SECOND, maxlen=_REQUESTS_A_SECOND)

    async def wait(self) -> None:
        now = time.monotonic()
        start = max(now, self._starts[0] + 1)
        self._starts.append(start)
        if start > now:
            await asyncio.sleep(start - now)


class LoginPacer:
    """Backs off from a gateway that keeps ending sessions: 1,000 logins a day reset the token."""

    def __init__(self, pacing: bool) -> None:
        self._gap = _BETWEEN_LOGINS if pacing else 0.0
        self._logins: list[tuple[float, int | None]] = []

    def delay(self, shard: int | None, now: float) -> float:
        if not self._logins:
            return 0.0
        start = self._logins[-1][0] + self._gap
        if own := [when for when, which in self._logins if which == shard]:
            start = max(start, own[-1] + min(2.0 ** (len(own) - 1), _LONGEST_BACK_OFF))
        return max(0.0, start - now)

    def record(self, shard: int | None, now: float) -> None:
        self._logins = [login for login in self._logins if login[0] > now - _HOUR]
        self._logins.append((now, shard))

    async def wait(self, shard: int | None) -> None:
        await asyncio.sleep(self.delay(shard, time.monotonic()))
        self.record(shard, time.monotonic())
