"""Shares the event loop between deliveries and presses."""

import asyncio
from collections import deque

_AT_ONCE = 16  # those that start together cost less each, and make a press wait longer
_ROUNDS = 12  # of the loop, between two bursts


class Turnstile:
    """Lets deliveries start in bursts, and leaves the event loop to presses in between.

    A press takes several rounds of the loop to answer, and would wait for every ready lane in each.
    So when the host is short of time, letters queue and merge, and presses are still answered.
    """

    def __init__(self) -> None:
        self._waiting: deque[asyncio.Future[None]] = deque()
        self._turning: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._waiting)

    async def wait(self) -> None:
        turn = asyncio.get_running_loop().create_future()
        self._waiting.append(turn)
        if self._turning is None or self._turning.done():
            self._turning = asyncio.create_task(self._turn())
        await turn

    async def _turn(self) -> None:
        while self._waiting:
            for _ in range(min(len(self._waiting), _AT_ONCE)):
                turn = self._waiting.popleft()
                if not turn.cancelled():
                    turn.set_result(None)
            for _ in range(_ROUNDS):
                await asyncio.sleep(0)
