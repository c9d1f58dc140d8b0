"""`paizhuo status`, as one screen or as JSON."""

from collections.abc import Iterator, Sequence
from importlib.metadata import version
from typing import Any

from rich.filesize import decimal
from rich.table import Column, Table
from rich.text import Text

from adapters.service.operating.showing import console, counted, iso, length, local
from bot.chat import PAGE
from bot.operating.status import Status
from bot.reading.text import printable
from bot.store.database import Database

_ERRORS_SHOWN = 5
_COLOURS = {"up": "green", "connecting": "yellow", "down": "red"}


def show(status: Status, database: Database, problems: Sequence[str]) -> None:
    out = console()
    verdict = ("Not well.", "bold red") if problems else ("All is well.", "bold green")
    out.print(Text.assemble(f"Paizhuo {version('paizhuo')}. ", verdict))
    for problem in problems:
        out.print(f"- {problem}", style="red")
    grid = Table.grid(Column(style="bold", no_wrap=True), Column(overflow="fold"), padding=(0, 2))
    for row in _rows(status, database):
        grid.add_row(*row)
    out.print("", grid, sep="\n")


def as_json(status: Status, database: Database, problems: Sequence[str]) -> dict[str, Any]:
    backup = status.backup
    return {
        "ok": not problems,
        "problems": problems,
        "version": version("paizhuo"),
        "workers": [
            {
                "id": each.worker,
                "version": each.about.version,
                "platforms": each.about.serves,
                "since": iso(each.about.started_on),
                "draining_until": iso(each.stop_on),
            }
            for each in status.workers
        ],
        "platforms": {
            each.name: {"state": each.state, "since": iso(each.since_on), "load": each.load}
            for each in status.platforms
        },
        "tables": status.tables._asdict(),
        "outbox": {"waiting": status.waiting_messages, "oldest": round(status.oldest_message, 1)},
        "access": {"blocked": status.blocked, "allowed": status.allowed},
        "database": {
            "location": database.location,
            "bytes": status.size,
            "free_bytes": status.disk.free if status.disk else None,
        },
        "last_backup": backup and {"time": iso(backup.taken_on), "file": str(backup.path)},
        "errors": [
            {"text": e.text, "first": iso(e.first_on), "last": iso(e.last_on), "times": e.times}
            for e in status.troubles
        ],
    }


def _rows(status: Status, database: Database) -> Iterator[tuple[str, str | Text]]:
    tables = status.tables
    yield "Workers", "\n".join(_workers(status)) or "none"
    for each in status.platforms:
        since = f" since {local(each.since_on)} ({length(status.on - each.since_on)})"
        has_share = each.state == "up" and each.name != PAGE
        share = f", {each.load:.0%} of its allowance in use" if has_share else ""
        yield each.name.title(), Text.assemble((each.state, _COLOURS[each.state]), since, share)
    yield "Live tables", f"{tables.live:,}, with {counted(tables.live_hands, 'hand')} under way"
    yield "Slow tables", f"{tables.slow:,}, with {counted(tables.slow_hands, 'hand')} under way"
    if tables.set_aside:
        yield "Set aside", Text(f"{tables.set_aside:,}", "red")
    waiting = f"{status.waiting_messages:,} waiting, the oldest for {length(status.oldest_message)}"
    yield "Outbox", waiting if status.waiting_messages else "empty"
    kept_to = f"private, kept to {counted(status.allowed, 'chat')}"
    yield "Access", f"{kept_to if status.allowed else 'open to all'}; {status.blocked:,} blocked"
    free = f", {decimal(status.disk.free)} free" if status.disk else ""
    yield "Database", f"{decimal(status.size)}{free}\n{printable(database.location)}"
    if backup := status.backup:
        age = length(status.on - backup.taken_on)
        yield "Last backup", f"{local(backup.taken_on)} ({age} ago)\n{printable(str(backup.path))}"
    else:
        yield "Last backup", "none yet"
    yield "Errors", "\n".join(_errors(status)) or "none in two days"


def _workers(status: Status) -> Iterator[str]:
    for each in status.workers:
        about = each.about
        line = f"{about.version}, running for {length(status.on - about.started_on)}"
        if len(status.workers) > 1:
            line += f", serving {' and '.join(map(str.title, about.serves))}"
        if each.stop_on is not None:
            line += f", draining for up to {length(each.stop_on - status.on)}"
        yield line


def _errors(status: Status) -> Iterator[str]:
    for each in status.troubles[:_ERRORS_SHOWN]:
        times = f" ({each.times:,} times)" if each.times > 1 else ""
        yield f"{local(each.last_on)}  {printable(each.text)}{times}"
    if (more := len(status.troubles) - _ERRORS_SHOWN) > 0:
        yield f"and {more} more, which --json lists"
