"""Spares each test the migrations and the compiling of SQL, which are much of a short one."""

import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

from sqlalchemy import Dialect

from bot.store.database import Database


def prepare(url):
    """Returns the URL. A file that is there already, and any other database, is left alone."""
    if url.startswith("sqlite:///") and not (path := Path(url.removeprefix("sqlite:///"))).exists():
        path.touch(0o600)
        path.write_bytes(_migrated())
    return url


@cache
def _migrated():
    with tempfile.TemporaryDirectory() as folder:
        with closing(Database(f"sqlite:///{folder}/paizhuo.db")) as database:
            database.migrate()
        return Path(folder, "paizhuo.db").read_bytes()


def share_statements(database):
    """Have it use the SQL that earlier databases of its kind have compiled."""
    database.engine.update_execution_options(compiled_cache=_STATEMENTS)


class _Statements(dict):
    """SQLAlchemy's keys hold the engine's own dialect. Here its class stands for it."""

    def get(self, key):
        return super().get(_shared(key))

    def __setitem__(self, key, compiled):
        super().__setitem__(_shared(key), compiled)


def _shared(key):
    return tuple(type(part) if isinstance(part, Dialect) else part for part in key)


_STATEMENTS = _Statements()
