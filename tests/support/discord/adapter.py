"""The adapter on the stand-in, in this process."""

import asyncio
from contextlib import asynccontextmanager

from adapters.discord.platform import DiscordPlatform
from bot.chat import Place


def place(chat):
    if chat.owner:
        return Place("discord", chat.owner.id, private=True)
    return Place("discord", chat.parent.id, chat.id) if chat.parent else Place("discord", chat.id)


def platform_for(server, **options):
    env = server.env
    usual = {
        "token": env["DISCORD_TOKEN"],
        "api_url": env["DISCORD_API_URL"],
        "gateway_url": env["DISCORD_GATEWAY_URL"],
        "pacing": False,
    }
    return DiscordPlatform(**usual | options)


@asynccontextmanager
async def serving(server, host, *, registered=True, **options):
    """Yields the platform, connected, with the task that serves it as `.task`."""
    platform, before = platform_for(server, **options), host.connections
    platform.task = task = asyncio.create_task(platform.serve(host))
    try:
        await server.until(lambda: host.connections > before or (task.done() and task.result()))
        await server.until(lambda: server.commands or not registered)
        yield platform
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
        await platform.close()
