"""The adapter on the stand-in, in this process, with a reception that answers as it is told."""

import asyncio
from contextlib import asynccontextmanager

from adapters.discord.platform import DiscordPlatform
from bot.chat import Answer, Message, Place
from games.text import Span


def text(words, **more):
    return Message((Span(words),), **more)


def place(chat):
    if chat.owner:
        return Place("discord", chat.owner.id, private=True)
    return Place("discord", chat.parent.id, chat.id) if chat.parent else Place("discord", chat.id)


class Reception:
    def __init__(self):
        self.answer = Answer((text("Noted."),))
        self.may_answer = asyncio.Event()
        self.may_answer.set()
        self.events, self.chatter, self.closed = [], [], []
        self.connections = 0
        self.private_channels = {}

    async def handle(self, event):
        self.events.append(event)
        await self.may_answer.wait()
        return self.answer

    async def connected(self, platform, private_link=""):
        self.connections += 1

    def saw_chatter(self, place, messages=1):
        self.chatter.append(place)

    async def chat_closed(self, place):
        self.closed.append(place)

    async def private_channel(self, platform, user):
        return self.private_channels.get(user)

    async def keep_private_channel(self, platform, user, channel):
        self.private_channels[user] = channel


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
async def serving(server, host, **options):
    """Yields the platform, connected, with the task that serves it as `.task`."""
    platform, before = platform_for(server, **options), host.connections
    platform.task = task = asyncio.create_task(platform.serve(host))
    try:
        await server.until(lambda: host.connections > before or (task.done() and task.result()))
        yield platform
    finally:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
        await platform.close()
