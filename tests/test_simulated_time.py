"""The end-to-end tests rest on this: waiting is free, and work takes no time."""

import asyncio
import time

import pytest
from cachetools import TTLCache


async def test_every_clock_follows_a_wait(simulated_time):
    began, kept = (time.time(), time.monotonic()), TTLCache(1, 3599)
    kept["key"] = "value"
    await asyncio.sleep(3600)
    assert (time.time() - began[0], time.monotonic() - began[1]) == pytest.approx((3600, 3600))
    assert not kept


async def test_no_deadline_passes_while_a_thread_is_at_work(simulated_time):
    async with asyncio.timeout(0.005):
        await asyncio.to_thread(time.sleep, 0.05)
