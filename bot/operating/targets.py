"""Reads the id by which the operator names a group, a server or a person."""

from typing import NamedTuple

from bot.chat import GUESTS, PAGE
from bot.store import access, chats, workers
from bot.store.transaction import Transaction
from bot.tables.profiles import Chat
from games.text import fold

ALL_GUESTS = access.target(PAGE, GUESTS)


class CannotDo(Exception):
    """The text names cause and remedy."""


class Target(NamedTuple):
    id: str  # PLATFORM:ADDRESS
    chats: list[Chat]  # a server's, or the one chat. Empty if it has not used the bot

    @property
    def person(self) -> Chat | None:
        people = (chat for chat in self.chats if chat.private and self.id != ALL_GUESTS)
        return next(people, None)


def find_target(tx: Transaction, typed: str) -> Target:
    """The platform may be left out if the chat is known."""
    platform, _colon, address = (part.strip() for part in fold(typed).rpartition(":"))
    known = [
        Target(access.target(name, address), found)
        for name in workers.links(tx)
        if platform in ("", name) and address and (found := _chats(tx, name, address))
    ]
    return known[0] if len(known) == 1 else Target(access.target(platform, address), [])


def _chats(tx: Transaction, platform: str, address: str) -> list[Chat]:
    if person := chats.find(tx, platform, address, True):
        return [person]
    # A server may have the same id as its first channel.
    found = [chats.find(tx, platform, address, False), *chats.in_server(tx, platform, address)]
    return list({chat.id: chat for chat in found if chat}.values())
