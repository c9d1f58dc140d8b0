"""Reads records from a file as any editor or shell saves it, one at a time."""

import io
import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from bot.store.files import cause_of
from games.text import excerpt

LONGEST_RECORD = 1_000_000  # characters; a file may hold any number of records

# Every space of Unicode, which chats and Chinese editors indent with, and Windows' end marks.
_BLANK = "".join(c for c in map(chr, range(0x3001)) if c.isspace()) + "\u200b\u2060\ufeff\x1a"


class UnreadableFile(Exception):
    pass


class _RepeatedKey(Exception):
    pass


class Entry(NamedTuple):
    """A JSON value and the line on which it starts, or the `fault` that hides it."""

    line: int
    data: object = None
    fault: str = ""


def read_entries(name: str) -> Iterator[Entry]:
    """Records one per line, or each over several lines, or in a JSON array. `-` is stdin."""
    source = "standard input" if name == "-" else name
    empty = True
    try:
        with _open(name) as raw:
            for entry in _entries(_lines(raw, source)):
                empty = False
                yield from _unpacked(entry)
    except OSError as error:
        raise UnreadableFile(
            f"Cannot read {source}: {cause_of(error, Path(name), writing=False)}. Name a file of"
            " records, or - for standard input."
        ) from None
    if empty:
        raise UnreadableFile(
            f"There are no records in {source}. `paizhuo export` and `paizhuo simulate --records`"
            " write them."
        )


def _open(name: str) -> io.BufferedReader:
    return open(sys.stdin.fileno(), "rb", closefd=False) if name == "-" else Path(name).open("rb")


def _lines(raw: io.BufferedReader, source: str) -> Iterator[str]:
    """A line past the limit is cut just after it, so that it never fills memory."""
    encoding = json.detect_encoding(raw.peek(4)[:4])
    text = io.TextIOWrapper(raw, encoding, errors="replace")
    line = text.readline(LONGEST_RECORD + 1)
    if "\0" in line:
        raise UnreadableFile(f"{source} is not text. Records are JSON, in UTF-8 or UTF-16.")
    while line:
        yield _with_plain_spaces(line.lstrip("\ufeff"))
        while line and not line.endswith("\n"):
            line = text.readline(LONGEST_RECORD)
        line = text.readline(LONGEST_RECORD + 1)


def _with_plain_spaces(line: str) -> str:
    """The line, as long as it was, with only blanks that JSON knows at either end."""
    content = line.lstrip(_BLANK)
    indented = " " * (len(line) - len(content)) + content.rstrip(_BLANK)
    return indented.ljust(len(line) - 1) + "\n"


def _entries(lines: Iterable[str]) -> Iterator[Entry]:
    begun: list[str] = []  # the lines of a record that may not be complete
    start = size = 0
    for number, line in enumerate(lines, 1):
        if line.startswith("```"):  # around a record copied from a chat
            continue
        if begun and _continues(begun[0], line):
            if size <= LONGEST_RECORD:
                begun.append(line)
                size += len(line)
            continue
        if begun:
            yield _parse(start, "".join(begun))
            begun = []
        if line.strip():
            entry = _parse(number, line)
            if entry.fault and line.lstrip()[0] in "{[":
                begun, start, size = [line], number, len(line)
            else:
                yield entry
    if begun:
        yield _parse(start, "".join(begun))


def _continues(first: str, line: str) -> bool:
    """Whether a line goes on with a record, rather than following one that was cut short."""
    opening, text = first.strip(), line.lstrip()
    if opening == "[" or opening.startswith("[{"):
        return True
    indented = len(line) - len(text) > len(first) - len(first.lstrip())
    if text.startswith("{"):
        return indented
    return indented or opening == "{" or text[:1] in '"}],'


def _parse(line: int, text: str) -> Entry:
    if len(text) > LONGEST_RECORD:
        fault = f"This is over {LONGEST_RECORD:,} characters long. Put one record on each line."
    elif "\ufffd" in text:
        fault = "This holds bytes that are not UTF-8. Save the file as UTF-8."
    else:
        try:
            return Entry(
                line, json.loads(text.rstrip(), parse_float=_number, object_pairs_hook=_object)
            )
        except json.JSONDecodeError as error:
            place = f"line {line + error.lineno - 1}, column {error.colno}"
            fault = f"This is not JSON at {place} ({error.msg}). A record is one JSON object."
        except _RepeatedKey as error:
            fault = f"`{error}` is given twice, with different values. Keep one."
        except (ValueError, RecursionError):
            fault = "This JSON has a number too long, or is nested too deeply, to be a record."
    return Entry(line, fault=fault)


def _object(pairs: list[tuple[str, object]]) -> dict[str, object]:
    members = dict(pairs)
    for key, value in pairs:
        if members[key] is not value and members[key] != value:
            raise _RepeatedKey(excerpt(key))
    return members


def _number(digits: str) -> int | float:
    """Some tools write 10 as 10.0."""
    number = float(digits)
    return int(number) if number.is_integer() else number


def _unpacked(entry: Entry) -> list[Entry]:
    items = entry.data
    if isinstance(items, list) and items and all(isinstance(item, dict) for item in items):
        return [Entry(entry.line, item) for item in items]
    return [entry]
