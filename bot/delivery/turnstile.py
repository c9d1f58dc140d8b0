"""Shares a worker's time between deliveries and presses."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

AT_ONCE = 12  # those that start together cost less each, and make a press wait longer
MOST_AT_ONCE = 18
_BACKLOG_IN_BURSTS = 14  # for a longer one, the bursts grow
FAR_BEHIND = 48  # with more waiting, the loop must not idle while a press is being committed
_PATIENCE = 0.06  # without progress, after which a slow platform or press is not waited for


class Turnstile:
    """Lets deliveries start in bursts, once the last burst is nearly over and no press waits.

    A press takes several rounds of the event loop to answer, and would wait for every ready lane
    in each. So when the host is short of time, letters queue and merge, and presses are answered.
    Far behind, it no longer waits for presses, and its bursts grow.
    """

    def __init__(self, patience: float = _PATIENCE) -> None:
        self._patience = patience
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._under_way: set[asyncio.Future[None]] = set()
        self._holds = 0
        self._alarm: asyncio.TimerHandle | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting)

    @asynccontextmanager
    async def passage(self) -> AsyncIterator[None]:
        turn = asyncio.get_running_loop().create_future()
        self._waiting.append(turn)
        self._admit_if_clear()
        try:
            await turn
            yield
        finally:
            if turn in self._under_way:
                self._under_way.remove(turn)
                self._cancel_alarm()
            self._admit_if_clear()

    @contextmanager
    def held(self) -> Iterator[None]:
        self._holds += 1
        try:
            yield
        finally:
            self._holds -= 1
            self._admit_if_clear()

    @property
    def _is_far_behind(self) -> bool:
        return len(self._waiting) > FAR_BEHIND

    @property
    def _burst(self) -> int:
        return min(max(AT_ONCE, len(self._waiting) // _BACKLOG_IN_BURSTS), MOST_AT_ONCE)

    def _admit_if_clear(self) -> None:
        is_nearly_over = len(self._under_way) <= self._burst // 3
        if self._waiting and is_nearly_over and (self._is_far_behind or not self._holds):
            self._admit()
        elif self._waiting and not self._alarm:
            self._alarm = asyncio.get_running_loop().call_later(self._patience, self._lose_patience)

    def _lose_patience(self) -> None:
        self._under_way.clear()
        self._admit()

    def _admit(self) -> None:
        burst = self._burst
        while self._waiting and len(self._under_way) < burst:
            turn = self._waiting.popleft()
            if not turn.cancelled():
                turn.set_result(None)
                self._under_way.add(turn)
        self._cancel_alarm()
        self._admit_if_clear()

    def _cancel_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
            self._alarm = None
