"""Interpreter settings for a process that must answer quickly."""

import asyncio
import gc
import sys
from collections.abc import Coroutine
from typing import Any


def run_on_quickest_loop(main: Coroutine[Any, Any, None]) -> None:
    if sys.platform == "win32":
        asyncio.run(main)
    else:
        import uvloop

        uvloop.run(main)


def tune_interpreter() -> None:
    """Call it once the libraries are imported."""
    # Computer players think in a thread, which must not keep the loop waiting for long.
    sys.setswitchinterval(0.001)
    # What the imports made is never garbage, and a message's objects die by themselves.
    gc.freeze()
    gc.set_threshold(20_000)
