"""What the commands that steer a host start with, and how they name what they have changed."""

import logging
import re
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager

import typer

from adapters.config.settings import Settings
from adapters.service.operating.showing import console
from adapters.service.startup import WrongUse, operator_settings
from bot.commands.table_number import read_table_number
from bot.config.policy import Policy
from bot.operating.status import look_for_damage
from bot.operating.steering import Steering
from bot.operating.targets import ALL_GUESTS, Target
from bot.reading.text import printable
from bot.store.database import Database
from games.text import excerpt

_ID = re.compile(f"(discord|telegram|web):-?[0-9]{{1,20}}|{ALL_GUESTS}")


@contextmanager
def steering() -> Iterator[Steering]:
    with operator_settings() as settings, closing(Database(settings.database_url)) as database:
        look_for_damage(database)  # nothing may write to a damaged file
        yield Steering(database, operator_policy(settings))


def operator_policy(settings: Settings) -> Policy:
    # A table that fails here is the host's to report, whose log hides the cards.
    logging.basicConfig(handlers=[logging.NullHandler()])
    return Policy(settings.pacing, settings.unit, page_url=settings.web_url or "")


def targets_named(host: Steering, typed: Iterable[str]) -> list[Target]:
    """An id that has not used the bot must at least have the form of one."""
    targets = {each: host.find(each) for each in typed}
    for each, target in targets.items():
        if not (target.chats or _ID.fullmatch(target.id)):
            raise WrongUse(
                f"`{excerpt(each)}` is no id of a chat or person. Write it as `paizhuo chats` "
                "does, such as telegram:-1001234567890."
            )
    return list(targets.values())


def table_named(typed: str) -> int:
    if (number := read_table_number(typed)) is None:
        raise WrongUse(f"`{excerpt(typed)}` is no table's number. `paizhuo tables` lists them.")
    return number


def named(target: Target) -> str:
    if target.id == ALL_GUESTS:
        return f"Every guest of the table page ({target.id})"
    if not target.chats:
        return f"{target.id}, which has not used the bot,"
    chat = target.chats[0]
    if not target.id.endswith(f":{chat.address}") or len(target.chats) > 1:
        return f"The server {target.id}"
    return f"{printable(chat.name)} ({target.id})" if chat.name else target.id


def say(text: str) -> None:
    console().print(text, soft_wrap=True)


def fail(text: str) -> typer.Exit:
    typer.echo(text, err=True)
    return typer.Exit(1)
