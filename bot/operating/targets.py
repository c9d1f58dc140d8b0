"""Reads the id by which the operator names a group, a server or a person."""

import re
from typing import NamedTuple

from bot.store import access, chats, workers
from bot.store.transaction import Transaction
from bot.tables.profiles import Chat
from games.text import excerpt, fold


class CannotDo(Exception):
    """The text names cause and remedy."""


class Target(NamedTuple):
    id: str  # such as telegram:-1001234
    chats: list[Chat]  # a server's groups, or the one chat. Empty if it has not used the bot

    @property
    def person(self) -> Chat | None:
        return next((chat for chat in self.chats if chat.private), None)


def find_target(tx: Transaction, typed: str) -> Target:
    """The platform may be left out if the chat is known."""
    platform, _colon, address = (part.strip() for part in fold(typed).rpartition(":"))
    served = sorted(workers.links(tx))
    known = [
        Target(access.target(name, address), found)
        for name in served
        if platform in ("", name) and address and (found := _chats(tx, name, address))
    ]
    if len(known) == 1:
        return known[0]
    if platform in (*served, "discord", "telegram") and re.fullmatch("-?[0-9]{1,20}", address):
        return Target(access.target(platform, address), [])
    raise CannotDo(
        f"`{excerpt(typed)}` is no id of a chat or person. Write it as `paizhuo chats` does, "
        "such as telegram:-1001234567890."
    )


def _chats(tx: Transaction, platform: str, address: str) -> list[Chat]:
    if person := chats.find(tx, platform, address, True):
        return [person]
    # An old Discord server has the id of its first channel.
    found = [chats.find(tx, platform, address, False), *chats.groups_in(tx, platform, address)]
    return list({chat.id: chat for chat in found if chat}.values())
