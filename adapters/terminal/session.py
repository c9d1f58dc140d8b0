"""One run of `paizhuo play` or `paizhuo learn`, from the settings to the closed database."""

import asyncio
import getpass
import locale
import os
import secrets
import signal
from collections.abc import Callable, Coroutine
from contextlib import closing, suppress
from typing import NamedTuple, TypeAlias

import typer

from adapters.config.settings import Settings
from adapters.console import legible_language
from adapters.service.startup import operator_settings
from adapters.terminal.conversation import Conversation
from adapters.terminal.opening import Company, names_a_game, read_opening
from adapters.terminal.platform import NAME, TerminalPlatform
from adapters.terminal.screen import Screen
from adapters.terminal.windows import open_window
from bot.chat import Actor
from bot.commands.catalogue import COMMANDS
from bot.config.policy import Policy
from bot.host import Host
from bot.store.database import Database
from games.errors import Refusal
from games.registry import all_games, find_game
from games.scripts import language_for
from games.text import plain

_USER = "local"  # one person to a database, so that /scores me adds up over the evenings


class Arguments(NamedTuple):
    """What the command line asks for."""

    command: str
    text: str
    company: Company
    language: str | None
    name: str | None
    plain: bool
    quick: bool = False


Sitting: TypeAlias = Callable[[Arguments, str, Settings, Database], Coroutine[None, None, None]]


def run(arguments: Arguments, sitting: Sitting | None = None) -> None:
    """`sitting` is given the language too. Without one, the game is played in the terminal."""
    language = legible_language(arguments.language or language_of_locale())
    try:
        if arguments.command == "play" and names_a_game(arguments.text):
            read_opening(arguments.text, arguments.company)
        elif arguments.command == "learn" and arguments.text:
            find_game(arguments.text)
    except Refusal as refusal:
        typer.echo(plain(refusal.reason, language), err=True)
        raise typer.Exit(2) from None
    with (
        suppress(KeyboardInterrupt),
        operator_settings() as settings,
        closing(Database(settings.database_url)) as database,
    ):
        database.migrate()
        asyncio.run((sitting or _play)(arguments, language, settings, database))


def language_of_locale() -> str:
    given = map(os.environ.get, ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"))
    tag = next(filter(None, given), None) or locale.setlocale(locale.LC_CTYPE)
    return language_for(tag)


async def _play(
    arguments: Arguments, language: str, settings: Settings, database: Database
) -> None:
    screen = Screen(language)
    window = open_window(screen, _completions(), redraws=not arguments.plain)
    platform = TerminalPlatform(screen, window)
    # Computers pause only for somebody who can watch them move.
    policy = Policy(settings.pacing and window.is_live and not arguments.quick, settings.unit)
    actor = Actor(_USER, arguments.name or login_name(), language)
    namespace = f"{NAME}:{secrets.token_hex(8)}"
    try:
        async with Host(database, [platform], policy, namespace=namespace) as host:
            await platform.serve(host)
            conversation = Conversation(host, platform, screen, window, actor, arguments.company)
            await until_signalled(conversation.run(f"/{arguments.command} {arguments.text}"))
    finally:
        await platform.close()


async def until_signalled(talk: Coroutine[None, None, object]) -> None:
    """A signal ends only the talk, so that not even a second one cuts short the host's exit."""
    task = asyncio.create_task(talk)
    if os.name == "posix":
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            asyncio.get_running_loop().add_signal_handler(number, task.cancel)
    with suppress(asyncio.CancelledError):
        await task


def _completions() -> list[str]:
    lines = ["/quit"]
    for command in COMMANDS:
        if any(argument.names_a_game for argument in command.arguments):
            lines += [f"/{command.name} {game.id}" for game in all_games()]
        else:
            lines.append(f"/{command.name}")
    return lines


def login_name() -> str:
    try:
        return getpass.getuser().capitalize()
    except (KeyError, OSError):  # a container's user may have no name
        return ""
