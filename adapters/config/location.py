"""Which file holds the settings."""

import os
from contextvars import ContextVar
from pathlib import Path

from platformdirs import user_config_path

from bot.store.files import quoted

HERE = Path(".env")
GIVEN: ContextVar[Path | None] = ContextVar("env_file", default=None)  # by --env-file


def settings_file() -> Path:
    """The one that was given, else `.env` here, else the user's own, which may not exist yet."""
    # A folder of that name is a virtual environment. Path would raise in a closed folder.
    is_here = os.path.lexists(HERE) and not os.path.isdir(HERE)  # noqa: PTH112
    own = user_config_path("paizhuo", appauthor=False) / "settings.env"
    return GIVEN.get() or (HERE if is_here else own)


def command(words: str) -> str:
    """A command line that finds the same settings."""
    given = GIVEN.get()
    return f"paizhuo {words}" + (f" --env-file {quoted(given)}" if given else "")
