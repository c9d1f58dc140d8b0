"""A hand on simcord, an independent emulator, as a check on our own reading of Discord."""

import asyncio
from contextlib import closing
from random import Random

import simcord

from adapters.discord.platform import DiscordPlatform
from bot.config.policy import Policy
from bot.host import Host
from bot.store.database import Database


def buttons(message):
    return [button for row in message.components for button in row.children]


def newest(channel, wanted):
    """The newest message that has a button whose data starts so, and that button's data."""
    for message in reversed(channel.history()):
        for button in buttons(message):
            if button.custom_id.startswith(wanted):
                return message, button.custom_id
    return None


async def test_a_hand_of_shui_yu(tmp_path):
    platform = DiscordPlatform("unused", pacing=False)
    with closing(Database(f"sqlite:///{tmp_path / 'paizhuo.db'}")) as database:
        database.migrate()
        async with Host(database, [platform], Policy(pacing=False, dice=Random(1))) as host:
            client = platform.new_client(host)
            async with simcord.run(client, shard_count=1, settle_timeout=60) as env:
                await play(env, host)


async def play(env, host):
    guild = env.create_guild()
    channel = guild.create_text_channel("cards")
    users = [env.create_user(name) for name in ("mei", "jon_w")]
    mei, jon = map(guild.add_member, users)

    async def settled(action):
        result = await action
        await asyncio.wait_for(host.settled(), 60)
        assert result.acknowledged
        return result

    await settled(mei.slash(channel, "play", game="shuiyu", options="hands=1 turn=10m"))
    lobby, _ = newest(channel, "do|deal")
    await settled(jon.click(lobby, label="Join"))
    await settled(mei.click(lobby, label="Deal"))
    assert all(user.dm_channel.last_message.attachments for user in users)

    shown = await settled(jon.slash(channel, "hand"))
    assert shown.ephemeral
    assert "Your cards" in shown.response.content

    while not newest(channel, "rematch|"):
        user = next(user for user in users if newest(user.dm_channel, "move|"))
        message, data = newest(user.dm_channel, "move|")
        await settled(user.click(message, custom_id=data))
    assert "The table is closed." in channel.last_message.content
    assert r"jon\_w" in channel.last_message.content
