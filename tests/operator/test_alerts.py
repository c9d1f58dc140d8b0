"""What the operator's private chat is told."""

import asyncio
import logging
import os
import sqlite3

import pytest

from adapters.service.redaction import Redactor
from bot.chat import Place
from bot.monitoring import troubles
from bot.store.disk import Disk
from tests.support.chat import Room, World
from tests.support.discord import DiscordStandIn
from tests.support.local_host import LocalHost
from tests.support.telegram import TelegramStandIn

BOSS = Place("open", "boss", private=True)


def watched(url):
    redact = Redactor({"hunter2222"}).without_secrets_or_cards
    world = World(url, operator=BOSS, redact=redact)
    return world, Room(world.open, BOSS)


async def test_a_trouble_is_told_once_without_secrets_even_across_a_restart(database_url):
    world, boss = watched(database_url)
    async with world:
        for _ in range(2):
            await asyncio.to_thread(troubles.report, "backup", "No: hunter2222 held KH.")
            logging.getLogger("bot.somewhere").error("only for %s", "the status")
            await world.tick()
            await world.restart()
        assert [shown.text for shown in boss.ever] == ["⚠️ No: [hidden] held [card]."]
        assert sorted(world.sql("SELECT text, times FROM troubles")) == [
            ("No: [hidden] held [card].", 2),
            ("only for the status", 2),
        ]
        await world.restart(downtime=3 * 86400)
        troubles.report("backup", "Again.")
        await world.tick()
        assert len(boss.ever) == 2


async def test_each_outage_is_told_once_and_a_blip_is_not(database_url):
    world, boss = watched(database_url)
    async with world:
        for seconds, told in ((5, 0), (100, 1), (100, 2)):
            await world.host.disconnected("hidden", "503")
            for _ in range(5):
                await world.wait(seconds / 5)
            await world.hidden.serve(world.host)
            await world.wait(1)
            assert boss.text.count("Hidden went down at 12:0") == told


async def test_a_table_set_aside_is_told_once_however_often_it_is_retried(tmp_path):
    world, boss = watched(f"sqlite:///{tmp_path}/paizhuo.db")
    async with world:
        await world.table("wind")
        await world.tamper("UPDATE tables SET document = '{'")
        await world.wait(3 * 3600)
        await world.restart()
        [told] = boss.ever
        assert "Table 1 has been set aside" in told.text


async def test_many_troubles_of_one_kind_are_counted_and_hide_no_other(tmp_path):
    world, boss = watched(f"sqlite:///{tmp_path}/paizhuo.db")
    async with world:
        for table in range(8):
            troubles.report(f"aside:{table}", f"Table {table}.")
        for key in ("aside:game", "backup", "disk"):
            troubles.report(key, f"About {key}.")
        await world.tick()
        assert boss.text.count("Table") == 5
        for words in ("3 more", "About aside:game", "About backup", "About disk"):
            assert boss.text.count(words) == 1


async def test_the_operator_is_told_past_a_database_that_takes_nothing(tmp_path):
    world, boss = watched(f"sqlite:///{tmp_path}/paizhuo.db")
    async with world:
        rival = sqlite3.connect(tmp_path / "paizhuo.db", timeout=30, check_same_thread=False)
        await asyncio.to_thread(rival.execute, "BEGIN IMMEDIATE")
        troubles.report("test", "It is stuck.")
        world.time.elapsed += 11
        await world.until(lambda: "It is stuck." in boss.text)
        rival.close()
        await world.tick()
        assert boss.text.count("It is stuck.") == 1
        assert ("It is stuck.",) in world.sql("SELECT text FROM troubles")


async def test_a_nearly_full_disk_is_told_once(tmp_path, monkeypatch):
    world, boss = watched(f"sqlite:///{tmp_path}/paizhuo.db")
    nearly_full = os.statvfs_result((10**6, 10**6, 20_000, 42, 42, 0, 0, 0, 0, 255))
    monkeypatch.setattr(os, "statvfs", lambda _path: nearly_full)
    async with world:
        for _ in range(3):
            await world.wait(3600)
        [told] = boss.ever
        assert "nearly full: 42 MB are left" in told.text


@pytest.mark.parametrize(
    ("free", "total", "database", "is_nearly_full"),
    [(20_000, 10**6, 10, False), (900, 10**6, 600, True), (200, 256, 1, False), (20, 256, 1, True)],
)
def test_nearly_full_leaves_room_for_a_backup(free, total, database, is_nearly_full):
    assert Disk(free * 10**6, total * 10**6, database * 10**6).is_nearly_full == is_nearly_full


async def test_a_real_host_tells_discord_that_telegram_is_down(simulated_time, tmp_path):
    async with TelegramStandIn() as telegram, DiscordStandIn() as discord:
        boss = discord.user("Boss")
        async with LocalHost(tmp_path, telegram, discord, OPERATOR_CHAT=f"Discord: {boss.id}"):
            await boss.command(boss.dm, "/help")
            async with telegram.down("503"):
                await discord.until(lambda: boss.find("Telegram went down"), 120)
