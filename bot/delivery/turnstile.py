"""Shares a worker's time between deliveries and presses."""

import asyncio
from collections import deque
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager

AT_ONCE = 12  # those that start together cost less each, and make a press wait longer
_NEARLY_OVER = 4
_PATIENCE = 0.06  # without progress, after which a slow platform or press is not waited for


class Turnstile:
    """Lets deliveries start in bursts, once the last burst is nearly over and no press waits.

    A press takes several rounds of the event loop to answer, and would wait for every ready lane
    in each. So when the host is short of time, letters queue and merge, and presses are answered.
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

    def _admit_if_clear(self) -> None:
        if self._waiting and not self._holds and len(self._under_way) <= _NEARLY_OVER:
            self._admit()
        elif self._waiting and not self._alarm:
            self._alarm = asyncio.get_running_loop().call_later(self._patience, self._lose_patience)

    def _lose_patience(self) -> None:
        self._under_way.clear()
        self._admit()

    def _admit(self) -> None:
        while self._waiting and len(self._under_way) < AT_ONCE:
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
