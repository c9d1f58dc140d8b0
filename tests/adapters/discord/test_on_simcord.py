"""Whole hands on simcord, an independent emulator, as a check on our own reading of Discord."""

import asyncio
from contextlib import asynccontextmanager, closing
from random import Random

import pytest
import simcord

from adapters.discord.platform import DiscordPlatform
from bot.config.policy import Policy
from bot.host import Host
from bot.store.database import Database
from games.registry import all_games
from tests.support.chat import ManualTime

MOVES = ("move|", "tap|")


@pytest.fixture(autouse=True)
def quick_heartbeat(monkeypatch):
    """simcord sits out the alarm that a press has set, until a heartbeat sets it anew."""
    monkeypatch.setattr("bot.host.BEAT", 0.05)


def buttons(message, *wanted):
    """Those whose data starts so, without the one that goes back a screen."""
    found = [button for row in message.components for button in row.children]
    return [b for b in found if b.custom_id.startswith(wanted) and not b.label.startswith("◀")]


def newest(messages, *wanted):
    return next((message for message in reversed(messages) if buttons(message, *wanted)), None)


class Server:
    def __init__(self, env, host, clock):
        self.host, self.clock = host, clock
        guild = env.create_guild()
        self.channel = guild.create_text_channel("cards")
        self.users = [env.create_user(name) for name in ("mei", "jon_w", "ada")]
        self.members = list(map(guild.add_member, self.users))

    async def after(self, action=None):
        self.clock.elapsed += 0.5
        result = await action if action else None
        await asyncio.wait_for(self.host.settled(), 60)
        assert result is None or result.acknowledged
        return result

    async def deal(self, game):
        mei, *others = self.members
        await self.after(mei.slash(self.channel, "play", game=game, options="hands=1 turn=10m"))
        for member in others:
            await self.after(member.click(self.public("do|deal"), label="Join"))
        await self.after(mei.click(self.public("do|deal"), label="Deal"))

    def public(self, *wanted):
        return newest(self.channel.history(), *wanted)

    def hidden(self, member):
        return [m for m in self.channel.history(viewer=member) if m.flags.ephemeral]


@asynccontextmanager
async def simulated(folder):
    platform, clock = DiscordPlatform("unused", pacing=False), ManualTime()
    with closing(Database(f"sqlite:///{folder / 'paizhuo.db'}")) as database:
        database.migrate()
        policy = Policy(pacing=False, dice=Random(1))
        host = Host(database, [platform], policy, time_source=clock)
        emulated = simcord.run(platform.new_client(host), shard_count=1, settle_timeout=60)
        async with emulated as env, host:  # only tasks that begin inside it can use its tokens
            yield Server(env, host, clock)


async def test_a_hand_in_dms(tmp_path):
    async with simulated(tmp_path) as server:
        await server.deal("shuiyu")
        assert all(user.dm_channel.last_message.attachments for user in server.users)
        while not server.public("rematch|"):
            prompts = {user: newest(user.dm_channel.history(), *MOVES) for user in server.users}
            user = next(user for user in server.users if prompts[user])
            data = buttons(prompts[user], *MOVES)[0].custom_id
            await server.after(user.click(prompts[user], custom_id=data))
        assert "The table is closed." in server.channel.last_message.content
        assert r"jon\_w" in server.channel.last_message.content


@pytest.mark.parametrize("game", [game.id for game in all_games()])
async def test_a_hand_through_my_hand(tmp_path, game):
    async with simulated(tmp_path) as server:
        await server.deal(game)
        for member in server.members:
            board = server.public("do|hand")  # one that is played from has My dice instead
            opening = member.click(board, label="My hand") if board else None
            await server.after(opening or member.slash(server.channel, "hand"))
        hands = {member: server.hidden(member)[-1].id for member in server.members}
        dice, presses, waits = Random(1), 0, 0
        while not server.public("rematch|"):
            prompts = {member: newest(server.hidden(member), *MOVES) for member in server.members}
            member = next((member for member in server.members if prompts[member]), None)
            if member is None:  # for a pause, or a move that is made for somebody
                waits += 1
                assert waits < 1000
                await server.after()
                continue
            assert prompts[member].id == hands[member]
            data = dice.choice(buttons(prompts[member], *MOVES)).custom_id
            await server.after(member.click(prompts[member], custom_id=data))
            presses += 1
        assert presses > 1
        for member in server.members:
            hand = server.hidden(member)[-1]
            assert hand.id == hands[member] and "The hand is over" in hand.content
        said = "\n".join(m.content for m in server.channel.history() if not m.flags.ephemeral)
        assert "Your cards" not in said and "ran out of time" not in said
