"""How long one call to PostgreSQL may go unanswered before its connection is given up."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

CALL_TIMEOUT = ContextVar("call_timeout", default=20.0)  # enough for any query of the command line


@contextmanager
def call_timeout(seconds: float) -> Iterator[None]:
    token = CALL_TIMEOUT.set(seconds)
    try:
        yield
    finally:
        CALL_TIMEOUT.reset(token)
