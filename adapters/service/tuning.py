"""Interpreter settings for a process that must answer quickly."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from typing import Any

_SECONDS_BETWEEN_COLLECTIONS = 0.25
_COLLECTIONS_TO_A_FULL_ONE = 2400


def run_on_quickest_loop(main: Coroutine[Any, Any, None]) -> None:
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)


def tune_interpreter() -> None:
    """Call it on the event loop, once the libraries are imported."""
    # Computer players think in a thread, which must not keep the loop waiting for long.
    sys.setswitchinterval(0.001)
    # What the imports made is never garbage, and a message's objects die by themselves.
    gc.freeze()
    gc.set_threshold(20_000)
    _collect_by_the_clock(1)


def _collect_by_the_clock(number: int) -> None:
    """Python waits for the heap to grow, so what replaces a cache's entries makes a long pause."""
    gc.collect(1 if number % _COLLECTIONS_TO_A_FULL_ONE else 2)
    loop = asyncio.get_running_loop()
    loop.call_later(_SECONDS_BETWEEN_COLLECTIONS, _collect_by_the_clock, number + 1)
