"""A new SQLite file as a copy of one that was migrated once, which saves much of a short test."""

import tempfile
from contextlib import closing
from functools import cache
from pathlib import Path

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
