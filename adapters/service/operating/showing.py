"""Names, times and counts as the operator reads them."""

import json
import sys
from collections.abc import Iterable
from datetime import UTC, datetime

from rich.console import Console

from bot.reading.text import printable

_UNITS = ((86400, "d"), (3600, "h"), (60, "min"), (1, "s"))
_PIPE_WIDTH = 200  # so that grep finds a table on one line


def console() -> Console:
    """It takes no string for markup, as players choose their own names."""
    width = None if sys.stdout.isatty() else _PIPE_WIDTH
    return Console(markup=False, emoji=False, highlight=False, width=width)


def print_json(value: object) -> None:
    sys.stdout.write(json.dumps(value) + "\n")


def iso(on: float | None) -> str | None:
    return None if on is None else datetime.fromtimestamp(on, UTC).isoformat(timespec="seconds")


def local(on: float) -> str:
    return f"{datetime.fromtimestamp(on, UTC).astimezone():%Y-%m-%d %H:%M}"


def length(seconds: float) -> str:
    """In its two largest units: `3 d 4 h`."""
    left = max(0, round(seconds))
    parts: list[str] = []
    for unit, name in _UNITS:
        count, left = divmod(left, unit)
        if count or parts:
            parts.append(f"{count} {name}" if count else "")
    return " ".join(filter(None, parts[:2])) or "0 s"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def names(given: Iterable[str]) -> str:
    return ", ".join(map(printable, given))
