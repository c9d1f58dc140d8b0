"""Three friends at a stand-in, with the host in this process and on simulated time."""

import asyncio
from contextlib import asynccontextmanager
from types import SimpleNamespace

from tests.support.discord import DiscordStandIn
from tests.support.local_host import LocalHost
from tests.support.players import move_buttons
from tests.support.simulated_time import SimulatedTime, quiet
from tests.support.telegram import TelegramStandIn


class Night(SimpleNamespace):
    @asynccontextmanager
    async def hosted(self, **settings):
        """With `PACING="on"`, the stand-in keeps the platform's flood limits too."""
        self.server.flood_limits = settings.get("PACING") == "on"
        async with LocalHost(self.folder, self.server, **settings) as self.host:
            yield
        assert "Traceback" not in self.host.log
        assert self.server.flood_refusals == 0

    async def after(self, action, seconds=0.5):
        """Acts after a while, and returns once the host has done all that it can do at once."""
        await asyncio.sleep(seconds)
        reply = await action if action else None
        await quiet()
        return reply

    async def deal(self, line, names=("Mei", "Jon", "Ada")):
        server = self.server
        self.group = group = server.group("Friday")
        self.users = mei, *others = [server.user(name) for name in names]
        for user in self.users:
            await self.after(user.command(user.dm, "/tables"))
        await self.after(mei.command(group, f"/play {line}"))
        lobby = await server.until(lambda: group.find(button="Join"))
        for user in others:
            await self.after(user.press(lobby, "Join"))
        await self.after(mei.press(lobby, "Deal"))
        await server.until(lambda: group.find("Waiting for"))
        return self.users

    async def my_hand(self, user):
        return await self.after(user.press(self.group.find(button="My hand"), "My hand"))

    async def move(self, user, message):
        return await self.after(user.press(message, move_buttons(message)[0]))


@asynccontextmanager
async def night_on(platform, folder):
    kind = DiscordStandIn if platform == "discord" else TelegramStandIn
    with SimulatedTime().installed():
        async with kind(flood_limits=False) as server:
            yield Night(server=server, folder=folder)
