"""The checks of `paizhuo doctor`. They change no data, so they are safe beside a running host."""

import asyncio
import errno
import os
import socket
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from importlib import import_module
from typing import NamedTuple

from adapters.config.location import settings_file
from adapters.config.settings import Address, Settings
from adapters.network import Proxies
from adapters.service.page_check import check_page
from adapters.service.platforms import no_token
from adapters.service.report import Finding
from bot.chat import Misconfigured
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.files import quoted
from bot.store.snapshot import Census, census, games_in_play
from bot.store.trial import try_out
from games.registry import all_games, broken_games


class _Stored(NamedTuple):
    finding: Finding
    workers: int
    games: Counter[str]


def examine(settings: Settings) -> Iterator[Finding]:
    yield _check_settings(settings)
    stored = _check_database(settings)
    yield stored.finding
    yield _check_games(stored.games)
    if settings.monitor_listen:
        yield _check_port("MONITOR_LISTEN", settings.monitor_listen, stored.workers)
    if settings.telegram_token and settings.telegram_webhook_url:
        address = settings.telegram_webhook_listen
        yield _check_port("TELEGRAM_WEBHOOK_LISTEN", address, stored.workers)
    if settings.web_url:
        yield check_page(settings)
    yield check_platform("Discord", settings)
    polls = not settings.telegram_webhook_url
    yield check_platform("Telegram", settings, polls=polls, page_url=settings.web_url)


def describe_contents(found: Census) -> str:
    return (
        f"Open tables: {found.open_tables:,}. Finished hands: {found.hands:,}. "
        f"Messages waiting: {found.waiting_messages:,}."
    )


def _check_settings(settings: Settings) -> Finding:
    file, notes = settings.file and settings.file.absolute(), list(settings.remarks)
    source = f"Read from {file}." if file else f"There is no .env here, and no {settings_file()}."
    # Loading has made it private, if this user could.
    if file and os.name == "posix" and file.is_file() and file.stat().st_mode & 0o004:
        notes.append(f"Other users can read it. As its owner, run: chmod 600 {quoted(file)}")
    if not settings.pacing:
        notes.append("PACING is off, which is for tests. Real chats will hit their flood limits.")
    if (chat := settings.operator_chat) and not getattr(settings, f"{chat.platform}_token"):
        notes.append(
            f"OPERATOR_CHAT gets no alerts unless a worker serves {chat.platform.title()}."
        )
    if not (settings.discord_token or settings.telegram_token):
        return Finding("Settings", "FAIL", [source, *notes, no_token()])
    return Finding("Settings", "note" if notes else "ok", [source, *notes])


def _check_database(settings: Settings) -> _Stored:
    try:
        with closing(Database(settings.database_url)) as database:
            state = try_out(database, backs_up_daily=settings.daily_backups > 0)
            lines = [database.location]
            if state != "current":
                lines.append(
                    f"`paizhuo run` will {'create' if state == 'absent' else 'upgrade'} it."
                )
            if state == "absent":
                return _Stored(Finding("Database", "ok", lines), 0, Counter())
            found, games = census(database), games_in_play(database)
            if backup := database.backups.newest():
                lines.append(f"Newest backup: {backup.path}")
    except StoreError as error:
        return _Stored(Finding("Database", "FAIL", [str(error)]), 0, Counter())
    lines += [describe_contents(found), f"Hosts and local games using it: {found.workers}."]
    finding = Finding("Database", "ok", lines)
    if found.tables_set_aside:
        lines.append(f"Tables set aside as unreadable: {found.tables_set_aside:,}. See the log.")
        finding = finding._replace(verdict="note")
    if found.workers and state == "older":
        lines.append("Stop the older Paizhuo first. One that was killed counts for half a minute.")
        finding = finding._replace(verdict="FAIL")
    return _Stored(finding, found.workers, games)


def _check_games(in_play: Counter[str]) -> Finding:
    working = sorted(game.id for game in all_games())
    faults = broken_games() + [
        f"{game} is missing, and is needed by open tables: {tables:,}. Install its package beside "
        "Paizhuo again, or end them with `paizhuo close`."
        for game, tables in sorted(in_play.items())
        if game not in working
    ]
    return Finding("Games", "FAIL" if faults else "ok", [*faults, ", ".join(working)])


def _check_port(setting: str, address: Address, workers: int) -> Finding:
    try:
        for family, *_rest, resolved in socket.getaddrinfo(*address, type=socket.SOCK_STREAM):
            socket.create_server(resolved, family=family).close()
    except (OSError, UnicodeError) as error:
        if workers and getattr(error, "errno", None) == errno.EADDRINUSE:
            return Finding("Port", "note", [f"{setting} is in use, perhaps by the running host."])
        remedy = "Choose a free port, and an address of this machine."
        return Finding("Port", "FAIL", [f"{setting} cannot be used ({error}). {remedy}"])
    return Finding("Port", "ok", [f"{setting} is free."])


def check_platform(title: str, settings: Settings, **how: object) -> Finding:
    name = title.lower()
    if (token := getattr(settings, f"{name}_token")) is None:
        return Finding(title, "off", [f"{title.upper()}_TOKEN is not set."])
    diagnose = import_module(f"adapters.{name}.doctor").diagnose
    api_url = getattr(settings, f"{name}_api_url")
    try:
        lines = asyncio.run(diagnose(token, api_url=api_url, proxies=Proxies.of(settings), **how))
        return Finding(title, "ok", lines)
    except Misconfigured as problem:
        return Finding(title, "FAIL", [str(problem)])
    except Exception as error:  # a traceback could quote the token
        problem_text = f"The answer made no sense ({error!r}). Check {title.upper()}_API_URL."
        return Finding(title, "FAIL", [problem_text])
