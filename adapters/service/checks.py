"""The checks of `paizhuo doctor`. They only read, so they are safe beside a running host."""

import asyncio
import os
from collections.abc import Iterator
from contextlib import closing
from importlib import import_module
from pathlib import Path

from adapters.config.settings import Settings
from adapters.network import Proxies
from adapters.service.platforms import NO_TOKEN
from adapters.service.report import Finding
from bot.chat import Misconfigured
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.snapshot import Census, census, schema_state
from games.registry import all_games, broken_games


def examine(settings: Settings) -> Iterator[Finding]:
    yield _check_settings(settings)
    yield _check_database(settings.database_url)
    yield _check_games()
    proxies = Proxies.of(settings)
    yield _check_platform("Discord", settings.discord_token, settings.discord_api_url, proxies)
    yield _check_platform("Telegram", settings.telegram_token, settings.telegram_api_url, proxies)


def describe_contents(found: Census) -> str:
    return (
        f"Open tables: {found.open_tables:,}. Finished hands: {found.hands:,}. "
        f"Messages waiting: {found.waiting_messages:,}."
    )


def _check_settings(settings: Settings) -> Finding:
    file = Path(".env").absolute()
    has_file = os.access(file, os.F_OK)
    source = f"Read from {file}." if has_file else f"There is no .env in {file.parent}."
    notes = list(settings.remarks)
    if has_file and os.name == "posix" and file.stat().st_mode & 0o004:
        notes.append("Other users of this machine can read .env. Run: chmod 600 .env")
    if not settings.pacing:
        notes.append("PACING is off, which is for tests. Real chats will hit their flood limits.")
    if (chat := settings.operator_chat) and not getattr(settings, f"{chat.platform}_token"):
        notes.append(
            f"OPERATOR_CHAT gets no alerts unless a worker serves {chat.platform.title()}."
        )
    if not (settings.discord_token or settings.telegram_token):
        return Finding("Settings", "FAIL", [source, *notes, NO_TOKEN])
    return Finding("Settings", "note" if notes else "ok", [source, *notes])


def _check_database(url: str) -> Finding:
    try:
        with closing(Database(url)) as database:
            state, lines = schema_state(database), [database.location]
            if database.is_sqlite:
                _require_writable(Path(database.location).absolute())
                database.refuse_if_lost()
                database.check()
            if state != "current":
                work = "create" if state == "absent" else "upgrade"
                return Finding("Database", "ok", [*lines, f"`paizhuo run` will {work} it."])
            found = census(database)
            if backup := database.backups and database.backups.newest():
                lines.append(f"Newest backup: {backup.path}")
    except StoreError as error:
        return Finding("Database", "FAIL", [str(error)])
    lines += [describe_contents(found), f"Hosts running: {found.workers}."]
    if found.tables_set_aside:
        lines.append(f"Tables set aside as unreadable: {found.tables_set_aside:,}. See the log.")
    return Finding("Database", "note" if found.tables_set_aside else "ok", lines)


def _require_writable(file: Path) -> None:
    """SQLite keeps its log beside the file, so the folder must be writable too."""
    folder = next(parent for parent in file.parents if os.access(parent, os.F_OK))
    paths = [folder, file] if os.access(file, os.F_OK) else [folder]
    if not folder.is_dir() or not all(os.access(path, os.W_OK) for path in paths):
        raise StoreError(f"{file} cannot be written by this user. Choose another DATABASE_URL.")


def _check_games() -> Finding:
    working, broken = ", ".join(sorted(game.id for game in all_games())), broken_games()
    return Finding("Games", "FAIL" if broken else "ok", [*broken, working])


def _check_platform(
    title: str, token: str | None, api_url: str | None, proxies: Proxies
) -> Finding:
    if token is None:
        return Finding(title, "off", [f"{title.upper()}_TOKEN is not set."])
    diagnose = import_module(f"adapters.{title.lower()}.doctor").diagnose
    try:
        return Finding(title, "ok", asyncio.run(diagnose(token, api_url=api_url, proxies=proxies)))
    except Misconfigured as problem:
        return Finding(title, "FAIL", [str(problem)])
    except Exception as error:  # a traceback could quote the token
        problem_text = f"The answer made no sense ({error!r}). Check {title.upper()}_API_URL."
        return Finding(title, "FAIL", [problem_text])
