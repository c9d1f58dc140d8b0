"""Time that stands still while anything is at work, and then jumps to the next timer.

The host, the chat libraries and the stand-ins all run on it unchanged. So a test can wait out a
turn or a rate limit at no cost, and no machine is too slow to meet a deadline. It knows only of
this process: whatever waits for another one, or for PostgreSQL's notifications, needs real time.
"""

import asyncio
import time
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from unittest.mock import patch

import pytest
from cachetools import TTLCache

NOON = datetime(2027, 3, 8, 12, tzinfo=UTC).timestamp()

_IN_FLIGHT = 0.001  # real seconds for which a packet on loopback is awaited
_TURN_OF_THE_LOOP = 1e-6  # or a wait that rounds to nothing would never end
# These ask `datetime` for the time, which does not go through `time.time`.
_READERS_OF_DATES = ("apscheduler.schedulers.base", "bot.background.timers")


class SimulatedTime:
    def __init__(self):
        self._loop = asyncio.get_running_loop()
        self._select, self._run_in_executor = (
            self._loop._selector.select,
            self._loop.run_in_executor,
        )
        self._began, self._elapsed = time.monotonic(), 0.0
        self._jobs = set()  # under way on threads

    def stall(self, seconds):
        """Let time pass with nothing running, as when the whole machine is suspended."""
        self._elapsed += seconds

    @contextmanager
    def installed(self):
        def monotonic():
            return self._began + self._elapsed

        timers = tuple(
            monotonic if x is time.monotonic else x for x in TTLCache.__init__.__defaults__
        )
        with ExitStack() as stack:
            for replacement in (
                patch.object(self._loop._selector, "select", self._wait_or_jump),
                patch.object(self._loop, "run_in_executor", self._start_job),
                patch.object(TTLCache.__init__, "__defaults__", timers),
                *(patch(f"{module}.datetime", _Datetime) for module in _READERS_OF_DATES),
                patch("time.monotonic", monotonic),
                patch("time.time", lambda: NOON + self._elapsed),
                patch("time.process_time", lambda: 0.0),  # work takes no time, so none is too much
            ):
                stack.enter_context(replacement)
            yield self

    def _start_job(self, *arguments):
        job = self._run_in_executor(*arguments)
        self._jobs.add(job)
        job.add_done_callback(self._jobs.discard)
        return job

    def _wait_or_jump(self, timeout):
        self._elapsed += _TURN_OF_THE_LOOP
        if not timeout:
            return self._select(timeout)
        if self._jobs:
            return self._select(None)
        if not (events := self._select(_IN_FLIGHT)):
            self._elapsed += timeout
        return events


class _Datetime(datetime):
    @classmethod
    def now(cls, tz=None):
        return datetime.fromtimestamp(time.time(), tz)


async def quiet():
    """Returns once all that can be done without waiting has been done."""
    await asyncio.sleep(0.01)


@pytest.fixture
async def simulated_time():
    """Ask for it before any fixture that starts a server or a host."""
    with SimulatedTime().installed() as clock:
        yield clock
