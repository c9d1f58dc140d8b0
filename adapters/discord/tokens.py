"""An interaction's token can change one message for 15 minutes, outside the bot's rate limit."""

import asyncio

import discord
from cachetools import TTLCache
from discord import InteractionResponseType as Response

from bot.chat import Answer, Command, Press

_USABLE_SECONDS = 14 * 60
_KEPT = 20_000


class Tokens:
    """By the id of the message pressed, or by the handle of the hidden message opened."""

    def __init__(self) -> None:
        self._kept: TTLCache[str, discord.Interaction] = TTLCache(_KEPT, _USABLE_SECONDS)
        self._responding: dict[str, set[asyncio.Future[None]]] = {}

    def __contains__(self, key: str) -> bool:
        return key in self._kept or key in self._responding

    def watch(
        self,
        event: Command | Press,
        interaction: discord.Interaction,
        answer: asyncio.Future[Answer],
        responding: asyncio.Future[None],
    ) -> None:
        """Which message a token changes is known only from the kind of its first response."""
        pressed = event.message if isinstance(event, Press) else ""
        keys = {pressed, event.hidden, _opener_of(interaction)} - {""}

        def keep(_responded: object) -> None:
            for key in keys:
                self._responding[key].remove(responding)
                if not self._responding[key]:
                    del self._responding[key]
            kind = interaction.response.type
            if kind in (Response.deferred_message_update, Response.message_update):
                self._kept[pressed] = interaction
            elif kind and answer.done() and not answer.cancelled() and answer.result().opens_hidden:
                self._kept[event.hidden] = interaction

        for key in keys:
            self._responding.setdefault(key, set()).add(responding)
        responding.add_done_callback(keep)

    async def get(self, key: str) -> discord.Interaction | None:
        """Waits for the answers to presses on that message, which a change must not overtake."""
        while responses := self._responding.get(key):
            await asyncio.wait(responses)
        return self._kept.get(key)

    def forget(self, key: str) -> None:
        self._kept.pop(key, None)


def _opener_of(interaction: discord.Interaction) -> str:
    """A hidden message's first handle is the id of the interaction that opened it."""
    opener = interaction.message.interaction_metadata if interaction.message else None
    return str(opener.id) if opener else ""
