"""One table in a Discord channel and a Telegram group."""

import re

from tests.support.discord import DiscordStandIn
from tests.support.local_host import LocalHost
from tests.support.players import Players, refereed_hands
from tests.support.telegram import TelegramStandIn

GAMES = ("shuiyu", "wind", "changpai")


async def play_a_hand(discord, telegram, game):
    channel, group = discord.group("Friday Night"), telegram.group("Family")
    mei, jon, ada = telegram.user("Mei"), discord.user("Jon"), telegram.user("Ada")
    await mei.command(mei.dm, "/start")
    await mei.command(group, f"/play {game} hands=1 turn=10m")
    await mei.command(group, "/invite")
    invitation = await telegram.until(lambda: group.find("Join my table"))
    await jon.command(channel, re.search(r"/join \w+", invitation.text)[0])
    await telegram.follow(ada, next(run for kind, run in invitation.styled if kind == "url"))
    async with Players(discord, [jon]), Players(telegram, [mei, ada]):
        await jon.press(await discord.until(lambda: channel.find("• Ada", button="Deal")), "Deal")
        chats = (channel, group, ada.dm)  # Ada has no group, and follows the table in private
        await telegram.until(lambda: all(chat.find(button="Rematch") for chat in chats), 240)
    settlements = [chat.find("hand 1 of 1\n") for chat in chats]
    assert all("Totals" in settlement.text for settlement in settlements)
    # On Discord, the lines that the picture shows are its description, and so come last.
    first, *others = (sorted(filter(None, s.text.splitlines())) for s in settlements)
    assert others == [first, first]
    # Where the deal decides a hand, the group may hear of it before the players do.
    await telegram.until(lambda: all(user.dm.find("Your cards") for user in (mei, jon, ada)))


async def test_each_game_ends_with_the_same_settlement_in_every_chat(simulated_time, tmp_path):
    async with (
        DiscordStandIn(flood_limits=False) as discord,
        TelegramStandIn(flood_limits=False) as telegram,
        LocalHost(tmp_path, discord, telegram) as host,
    ):
        for game in GAMES:
            await play_a_hand(discord, telegram, game)
        assert tuple(hand["game"] for hand in await refereed_hands(host)) == GAMES
    assert "Traceback" not in host.log
