"""Reads a `.env` file however it was saved. No message repeats a line: it may hold a secret.

python-dotenv cannot do it: inside quotes it reads backslashes as escapes, and spoils Windows paths.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

LARGEST_FILE = 100_000

_QUOTES = {'"': '"', "'": "'", "“": "”", "‘": "’"}
# The NULs are from PowerShell's `>>`, which appends UTF-16 to a file of any encoding.
_INVISIBLE = re.compile("[\0\x1a\u200b-\u200f\u2060\ufeff]")
_ASSIGNMENT = re.compile(r"(?:export\s+|set\s+|\$env:)?([a-z_][\w-]*)\s*[=＝](.*)", re.I | re.S)
_COMMENT = re.compile(r"\s#.*")


class SettingsError(Exception):
    """A setting is wrong. The text names cause and remedy for the operator, and no secret."""


class Entry(NamedTuple):
    line: int
    name: str
    value: str


def read_entries(path: Path) -> Iterator[Entry]:
    for number, raw in enumerate(re.split("\r\n|\r|\n", _read_text(path)), 1):
        # The `echo "NAME=value"` of cmd.exe writes the quotes too.
        line = unquoted(raw)
        if not line or line.startswith("#"):
            continue
        where = f"{path}, line {number}"
        assignment = _ASSIGNMENT.fullmatch(line)
        if assignment is None:
            raise SettingsError(
                f"{where}: this is not a setting. Write NAME=value on one line, "
                "or start the line with # to make it a comment."
            )
        name = assignment[1].upper().replace("-", "_")
        yield Entry(number, name, _value(assignment[2], where))


def unquoted(text: str) -> str:
    text = _INVISIBLE.sub("", text).strip()
    if len(text) > 1 and _QUOTES.get(text[0]) == text[-1]:
        return text[1:-1].strip()
    return text


def _value(written: str, where: str) -> str:
    closing = _QUOTES.get(written.lstrip()[:1])
    if closing is None:
        value = _COMMENT.sub("", written)
    else:
        value, closed, rest = written.lstrip()[1:].partition(closing)
        if not closed or rest.strip()[:1] not in ("", "#"):
            raise SettingsError(
                f"{where}: the quotes do not enclose the whole value. Close them, or remove them."
            )
    if "\ufffd" in value:
        raise SettingsError(f"{where}: the value is not in UTF-8. Save the file as UTF-8.")
    return value.strip()


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_FILE + 1)
    except OSError as error:
        raise SettingsError(
            f"{path} cannot be read ({error.strerror}). Make it readable for this user."
        ) from None
    if len(data) > LARGEST_FILE:
        raise SettingsError(f"{path} is too large to be settings. Start again from .env.example.")
    text = data.decode(json.detect_encoding(data), errors="replace")  # UTF-8 or UTF-16
    return _INVISIBLE.sub("", text)
