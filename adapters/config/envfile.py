"""Reads and amends a settings file however it was saved. No message repeats its secret lines.

python-dotenv cannot do it: inside quotes it reads backslashes as escapes, and spoils Windows paths.
"""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from bot.store import files

LARGEST_FILE = 100_000

_HEADING = b"# Paizhuo's settings, one NAME=value to a line. `paizhuo doctor` checks them.\n"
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
        yield Entry(number, _name(assignment), _value(assignment[2], where))


def write_entry(path: Path, name: str, value: str) -> None:
    """Every other line stays as it is, and so do the file's encoding and owner."""
    try:
        files.create(path)
        files.make_private(path)
        with path.open("rb+") as file:
            data = file.read() or _HEADING
            encoding = json.detect_encoding(data)
            errors = "surrogateescape" if encoding.startswith("utf-8") else "replace"
            text = _with_entry(data.decode(encoding, errors).replace("\0", ""), name, value)
            file.seek(0)  # and not emptied first, which on a full disk would lose it
            file.write(text.encode(encoding, errors))
            file.truncate()
    except OSError as error:
        raise SettingsError(f"{path} cannot be written: {files.cause_of(error, path)}.") from None


def unquoted(text: str) -> str:
    text = _INVISIBLE.sub("", text).strip()
    if len(text) > 1 and _QUOTES.get(text[0]) == text[-1]:
        return text[1:-1].strip()
    return text


def _with_entry(text: str, name: str, value: str) -> str:
    """In the place of the first line with that name, or else at the end."""
    end = "\r\n" if "\r\n" in text else "\n"
    lines, new = [], f"{name}={value}{end}"
    for line in re.findall("[^\r\n]*(?:\r\n|\r|\n)", text + end * (text[-1:] not in "\r\n")):
        assignment = _ASSIGNMENT.fullmatch(unquoted(line))
        if assignment and _name(assignment) == name:
            line, new = new, ""
        lines.append(line)
    return "".join(lines) + new


def _name(assignment: re.Match[str]) -> str:
    return assignment[1].upper().replace("-", "_")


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
        cause = files.cause_of(error, path, writing=False)
        raise SettingsError(f"{path} cannot be read: {cause}.") from None
    if len(data) > LARGEST_FILE:
        raise SettingsError(
            f"{path} is too large to be settings. Move it away, and run `paizhuo init`."
        )
    text = data.decode(json.detect_encoding(data), errors="replace")  # UTF-8 or UTF-16
    return _INVISIBLE.sub("", text)
