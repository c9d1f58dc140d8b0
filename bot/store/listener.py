"""Wakes this worker as soon as another has work for it, ahead of its next heartbeat."""

import logging
import threading
import time
from collections.abc import Callable
from contextlib import suppress

import msgspec
import psycopg
from sqlalchemy import Engine

from bot.store import postgres
from bot.store.timeouts import call_timeout
from bot.store.transaction import CHANNEL, Notice

_PING_EVERY = 5
_RETRY_AFTER = 2

log = logging.getLogger(__name__)


def listen(engine: Engine, wake: Callable[[Notice], None], closing: threading.Event) -> None:
    """Runs until `closing`, on a connection outside the pool, which no job can inherit."""
    has_warned = False
    while not closing.is_set():
        try:
            with call_timeout(_PING_EVERY), postgres.connect(engine) as connection:
                connection.autocommit = True
                if _is_pooled(connection):
                    log.info("a connection pooler is in use, so the other workers are polled")
                    return
                has_warned = False
                _pass_on(connection, wake, closing)
        except psycopg.Error:
            if not has_warned:
                log.warning("not listening to the other workers; polling instead")
            has_warned = True
            closing.wait(_RETRY_AFTER)


def _is_pooled(connection: psycopg.Connection) -> bool:
    """A pooler is known by its made-up process id. Behind one, LISTEN would reach other clients."""
    served_by = connection.execute("SELECT pg_backend_pid()").fetchone()
    return served_by != (connection.info.backend_pid,)


def _pass_on(
    connection: psycopg.Connection, wake: Callable[[Notice], None], closing: threading.Event
) -> None:
    ping_at = 0.0
    while not closing.is_set():
        if time.monotonic() >= ping_at:  # a silent connection looks just like a quiet one
            connection.execute(f"LISTEN {CHANNEL}")
            ping_at = time.monotonic() + _PING_EVERY
        for notice in connection.notifies(timeout=0.2):
            if not closing.is_set():
                with suppress(msgspec.DecodeError):  # anybody with the database may notify
                    wake(msgspec.json.decode(notice.payload, type=Notice))
