"""Connections to PostgreSQL on which no call waits for ever.

A server's own timeouts cannot end a wait for a server that has gone silent, and TCP's do not
notice a proxy that has. So a thread shuts the socket of any call that has waited too long.
"""

import socket
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import wraps
from typing import Any

import psycopg
import sqlalchemy

from bot.store.timeouts import CALL_TIMEOUT

_CONNECT_SECONDS = 4
_TICK = 0.25


class Silent(psycopg.OperationalError):
    pass


class _Watchdog:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        # Counted down by ticks, so that no connection is blamed for a pause of this process.
        self._left: dict[psycopg.BaseConnection[Any], float] = {}
        self._thread: threading.Thread | None = None

    @contextmanager
    def watching(self, connection: psycopg.BaseConnection[Any]) -> Iterator[None]:
        seconds = CALL_TIMEOUT.get()
        with self._lock:
            self._left[connection] = seconds
            if self._thread is None:
                self._thread = threading.Thread(target=self._watch, name="watchdog", daemon=True)
                self._thread.start()
        try:
            yield
        except psycopg.OperationalError:
            if self._left.get(connection, seconds) <= 0:
                raise Silent(f"the server has not answered for {seconds:.0f} s") from None
            raise
        finally:
            with self._lock:
                self._left.pop(connection, None)

    def _watch(self) -> None:
        while True:
            time.sleep(_TICK)
            with self._lock:
                for connection in self._left:
                    self._left[connection] -= _TICK
                    if self._left[connection] <= 0:
                        _shut(connection)


_WATCHDOG = _Watchdog()


def _shut(connection: psycopg.BaseConnection[Any]) -> None:
    with (
        suppress(OSError, psycopg.Error),
        socket.socket(fileno=socket.dup(connection.fileno())) as s,
    ):
        s.shutdown(socket.SHUT_RDWR)


def _watched(method: Callable[..., Any]) -> Any:
    """For each method of a connection or cursor that waits for the server."""

    @wraps(method)
    def call(self: Any, *args: Any, **kwargs: Any) -> Any:
        with _WATCHDOG.watching(getattr(self, "connection", self)):
            return method(self, *args, **kwargs)

    return call


class _Connection(psycopg.Connection[Any]):
    commit = _watched(psycopg.Connection.commit)
    rollback = _watched(psycopg.Connection.rollback)


class _Cursor(psycopg.Cursor[Any]):
    execute = _watched(psycopg.Cursor.execute)
    executemany = _watched(psycopg.Cursor.executemany)


class _ServerCursor(psycopg.ServerCursor[Any]):
    execute = _watched(psycopg.ServerCursor.execute)
    fetchone = _watched(psycopg.ServerCursor.fetchone)
    fetchmany = _watched(psycopg.ServerCursor.fetchmany)
    fetchall = _watched(psycopg.ServerCursor.fetchall)
    close = _watched(psycopg.ServerCursor.close)


def make_engine(url: sqlalchemy.URL) -> sqlalchemy.Engine:
    engine = sqlalchemy.create_engine(
        url.set(drivername="postgresql+psycopg"), hide_parameters=True, use_native_hstore=False
    )
    sqlalchemy.event.listen(engine, "do_connect", lambda *_: connect(engine))
    return engine


def connect(engine: sqlalchemy.Engine) -> psycopg.Connection[Any]:
    _no_arguments, given = engine.dialect.create_connect_args(engine.url)
    # Prepared statements do not survive PgBouncer's transaction mode.
    options: dict[str, Any] = {
        "connect_timeout": _CONNECT_SECONDS,
        "client_encoding": "utf8",
        **given,
    }
    connection = _Connection.connect(prepare_threshold=None, cursor_factory=_Cursor, **options)
    connection.server_cursor_factory = _ServerCursor
    return connection
