"""The host in this process, with a clock moved by hand, and three friends at a stand-in."""

import asyncio
from contextlib import asynccontextmanager, closing
from random import Random
from types import SimpleNamespace

from adapters.telegram.platform import TelegramPlatform
from bot.config.policy import Policy
from bot.host import Host
from bot.store.database import Database
from tests.support.chat import ManualTime
from tests.support.discord import DiscordStandIn
from tests.support.discord.adapter import platform_for
from tests.support.players import move_buttons
from tests.support.telegram import TelegramStandIn


class Night(SimpleNamespace):
    @asynccontextmanager
    async def hosted(self, **options):
        server = self.server
        if server.name == "discord":
            platform = platform_for(server)
        else:
            platform = TelegramPlatform(server.token, api_url=server.url, pacing=False, **options)
        policy = Policy(pacing=False, dice=Random(1))
        async with Host(self.database, [platform], policy, time_source=self.clock) as self.host:
            serving = asyncio.create_task(platform.serve(self.host))
            await server.until(lambda: server.connected)
            try:
                yield
            finally:
                serving.cancel()
                await asyncio.wait([serving])
        await platform.close()
        await server.drop_connections()

    async def after(self, action, seconds=0.5):
        self.clock.elapsed += seconds
        reply = await action if action else None
        await self.host.settled()
        return reply

    async def deal(self, line):
        self.group = self.server.group("Friday")
        self.users = mei, *others = [self.server.user(name) for name in ("Mei", "Jon", "Ada")]
        for user in self.users:
            await self.after(user.command(user.dm, "/tables"))
        await self.after(mei.command(self.group, f"/play {line}"))
        for user in others:
            await self.after(user.press(self.group.find(button="Join"), "Join"))
        await self.after(mei.press(self.group.find(button="Deal"), "Deal"))
        return self.users

    async def my_hand(self, user):
        return await self.after(user.press(self.group.find(button="My hand"), "My hand"))

    async def move(self, user, message):
        return await self.after(user.press(message, move_buttons(message)[0]))


@asynccontextmanager
async def night_on(platform, folder):
    with closing(Database(f"sqlite:///{folder}/paizhuo.db")) as database:
        database.migrate()
        kind = DiscordStandIn if platform == "discord" else TelegramStandIn
        async with kind(flood_limits=False) as server:
            server.answer_seconds = 60
            yield Night(server=server, database=database, clock=ManualTime())
