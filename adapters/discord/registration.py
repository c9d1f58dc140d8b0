"""Registers the slash commands. Buttons, and an earlier run's commands, work without that."""

import asyncio
from itertools import count
from typing import Any

import discord

from adapters.discord import internals, slash
from adapters.discord.failures import CALL_ERRORS, describe
from adapters.discord.strings import _
from bot.monitoring import troubles

ENTRY_POINT = 4  # the kind of command that Discord adds when Activities are enabled
_ENTRY_POINT_LEFT_OUT = 50240
_ENTRY_POINT_FIELDS = (
    *("id", "type", "name", "name_localizations", "description", "description_localizations"),
    *("handler", "contexts", "integration_types"),
)
_LONGEST_PAUSE = 3600


async def keep_registering(client: discord.Client) -> None:
    """Returns once Discord has taken them."""
    for failures in count():
        try:
            await _register(client)
            return
        except CALL_ERRORS as error:
            is_refusal = isinstance(error, discord.HTTPException) and error.status < 500
            if is_refusal or failures:
                text = _(
                    "The slash commands could not be registered: {cause}. I keep trying. "
                    "`paizhuo doctor` says which are missing.",
                    cause=describe(error),
                )
                troubles.report("discord:commands", text)
            pause = max(60 if is_refusal else 2 ** min(failures, 12), _stated_wait(error))
        await asyncio.sleep(min(pause, _LONGEST_PAUSE))


async def _register(client: discord.Client) -> None:
    ours = slash.definitions()
    try:
        await internals.register_commands(client, ours)
    except discord.HTTPException as error:
        if error.code != _ENTRY_POINT_LEFT_OUT:
            raise
        present = await internals.fetch_commands(client)
        kept = [_as_definition(each) for each in present if each.get("type") == ENTRY_POINT]
        await internals.register_commands(client, ours + kept)


def _as_definition(command: dict[str, Any]) -> dict[str, Any]:
    return {field: command[field] for field in _ENTRY_POINT_FIELDS if command.get(field)}


def _stated_wait(error: Exception) -> float:
    return error.retry_after if isinstance(error, discord.RateLimited) else 0
