"""Lets a thread report any failure to the event loop, whatever a plug-in raises."""

from collections.abc import Callable
from concurrent.futures import CancelledError
from typing import TypeVar

T = TypeVar("T")

# A future cannot carry the first, and whoever awaits it takes the others for signals.
_SIGNALS = (StopIteration, StopAsyncIteration, CancelledError)


def guarded(function: Callable[[], T]) -> T:
    """Call `function`, and raise only ordinary exceptions. Not for the main thread's Ctrl-C."""
    try:
        return function()
    except BaseException as error:
        if isinstance(error, Exception) and not isinstance(error, _SIGNALS):
            raise
        raise RuntimeError(f"a job raised {type(error).__name__}") from error
