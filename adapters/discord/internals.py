"""Every use of an undocumented part of discord.py. None has a public form in version 2.7."""

import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

import discord
import yarl
from discord.gateway import DiscordWebSocket
from discord.http import Route

log = logging.getLogger(__name__)

_VIEW_CHANNEL = str(discord.Permissions(view_channel=True).value)

# There is no voice here, so the library need not warn of the packages that voice lacks.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
# Each failed try at the gateway would log a traceback. The watchdog reports an outage once.
logging.getLogger("discord.shard").setLevel(logging.CRITICAL)


class Gateway(NamedTuple):
    url: str
    shard_count: int
    logins: discord.SessionStartLimits


def use_api(url: str) -> None:
    Route.BASE = url.rstrip("/")


def use_gateway(url: str) -> None:
    DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(url)


async def fetch_gateway(client: discord.Client) -> Gateway:
    """The library asks for the shard count only on its way to Discord's own gateway."""
    shard_count, url, logins = await client.http.get_bot_gateway()
    return Gateway(url, shard_count, discord.SessionStartLimits(**logins))


async def register_commands(client: discord.Client, definitions: list[Any]) -> None:
    """A `CommandTree` reads options from functions' signatures, and ours are declared as data."""
    assert client.application_id
    await client.http.bulk_upsert_global_commands(client.application_id, definitions)


async def fetch_own_user(client: discord.Client) -> None:
    """The cheapest call there is."""
    await client.http.request(Route("GET", "/users/@me"))


async def fetch_commands(client: discord.Client) -> list[Any]:
    """A `CommandTree` cannot read an Entry Point command."""
    assert client.application_id
    return await client.http.get_global_commands(client.application_id)


def last_heard(client: discord.AutoShardedClient, shard: int) -> float | None:
    """A value that changes with every frame that the shard receives."""
    heartbeat = client._get_websocket(shard_id=shard)._keep_alive
    return heartbeat._last_recv if heartbeat else None


async def ping(client: discord.AutoShardedClient, shard: int) -> None:
    """Sends a heartbeat early, which the gateway answers. The regular ones are 41 s apart."""
    socket = client._get_websocket(shard_id=shard)
    if socket._keep_alive:
        with suppress(OSError, discord.ConnectionClosed):  # then no answer comes
            await socket.send_heartbeat(socket._keep_alive.beat())


def forget_thread(thread: discord.Thread) -> None:
    """The library keeps listing a private thread from which the bot was removed."""
    thread.guild._remove_thread(thread)


def guard_parsers(client: discord.Client) -> None:
    """Left alone, the library ends the session at any event that it cannot read."""
    parsers = client._connection.parsers
    for event, parse in parsers.items():
        parsers[event] = partial(_parse, event, parse)


def _parse(event: str, parse: Callable[[Any], None], data: Any) -> None:
    try:
        if event == "GUILD_CREATE" and "channels" in data:
            data["channels"] = [_filled_in(channel, data["id"]) for channel in data["channels"]]
        elif event in ("CHANNEL_CREATE", "CHANNEL_UPDATE") and "guild_id" in data:
            data = _filled_in(data, data["guild_id"])
        parse(data)
    except (AttributeError, LookupError, TypeError, ValueError) as error:
        log.warning("Discord's event %s is unreadable: %r", event, error)


def _filled_in(channel: dict[str, Any], guild: str) -> dict[str, Any]:
    """A channel that is hidden from the bot comes without the fields that the library expects."""
    given = {field: value for field, value in channel.items() if value is not None}
    hidden = [{"id": guild, "type": 0, "allow": "0", "deny": _VIEW_CHANNEL}]
    blank = {"name": "", "position": 0, "bitrate": 0, "user_limit": 0}
    return blank | {"permission_overwrites": [] if "name" in given else hidden} | given
