"""`status`, `tables` and `chats` beside a running host, and the commands that steer it."""

import asyncio
import json
import re
import time

import pytest

from bot.monitoring import troubles
from tests.support.chat import World
from tests.support.players import open_table
from tests.support.process import HostProcess
from tests.support.telegram import TelegramStandIn

ODD_NAME = "[red]:fire:[/x]"


@pytest.fixture
async def world(database_url):
    world = World(database_url)
    world.time.start = time.time() + 600  # so that its last heartbeat stays fresh
    async with world:
        yield world


@pytest.fixture
def ask(paizhuo, world):
    return lambda *words: asyncio.to_thread(paizhuo, world.url, *words)


async def test_status_counts_the_tables_and_fails_while_something_is_wrong(world, ask):
    _group, mei, _jon = await world.table("wind")
    await world.table("wind daily")
    await world.table("wind", deal=False)
    troubles.report("test", "It \x1b[2J hurt.")
    await world.tick()
    found = json.loads((await ask("status", "--json")).stdout)
    assert (found["ok"], len(found["workers"]), found["outbox"]["waiting"]) == (True, 1, 0)
    assert found["tables"] == {
        "live": 2,
        "live_hands": 1,
        "slow": 1,
        "slow_hands": 1,
        "set_aside": 0,
    }
    assert found["database"]["bytes"] > 0
    screen = await ask("status")
    assert screen.exit_code == 0
    assert all(words in screen.stdout for words in ("All is well", "up since", "It [2J hurt."))
    assert (await ask("status", "--quiet")).stdout == ""

    await world.tamper("UPDATE tables SET document = '{' WHERE id = 1")
    world.is_strict = False
    await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    world.time.elapsed += 1
    await world.host.disconnected("open", "503")
    troubles.report("backup", "No room.")
    await world.tick()
    wrong = await ask("status", "--quiet")
    assert wrong.exit_code == 1
    assert [line.split(".")[0] for line in wrong.stdout.splitlines()] == [
        "Open is down",
        "Tables set aside: 1",
        "The last backup failed",
    ]
    assert re.search(
        r"1 +\? +set aside .* Friday +(Mei, Jon|Jon, Mei)", (await ask("tables")).stdout
    )


async def test_tables_and_chats_show_names_as_text_and_no_card(world, ask):
    group, *_ = await world.table("wind", [ODD_NAME, "Jon"], computers=1)
    await world.table("shuiyu daily", ["Ada", "Bo"])
    await world.tamper("UPDATE chats SET name = :name WHERE name = 'Jon'", name="J\x1b[2J\u202eon")
    cards = [card for hand in world.stored().hand.hands for card in hand]
    for command in ("tables", "chats"):
        for form in ((), ("--json",)):
            printed = (await ask(command, *form)).stdout
            assert ODD_NAME in printed
            assert not re.search("\x1b|\u202e|" + "|".join(rf"\b{c}\b" for c in cards), printed)
            assert world.stored().secret not in printed

    async def listed(command, field, *words):
        found = json.loads((await ask(command, "--json", *words)).stdout)
        return found["total"], [each[field] for each in found[command]]

    group_id = f"hidden:{group.place.chat}"
    assert await listed("tables", "game") == (2, ["wind", "shuiyu"])
    assert await listed("tables", "table", "--limit", 1) == (2, [1])
    assert await listed("tables", "table", "--slow") == (1, [2])
    assert await listed("tables", "state", "--chat", group_id) == (1, ["playing"])
    assert await listed("chats", "open_tables", "--groups") == (2, [1, 1])
    assert await listed("chats", "name", "ADA") == (1, ["Ada"])
    assert await listed("chats", "name", "%") == (0, [])

    assert (await ask("block", group_id, "Telegram：１２")).exit_code == 0
    assert await listed("chats", "id", "--blocked") == (2, [group_id, "telegram:12"])
    assert await listed("tables", "table", "--closed") == (1, [1])


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_a_mistake_changes_nothing_and_gets_its_remedy(world, ask):
    group, mei, _jon = await world.table("wind")
    await ask("allow", group.place.chat)
    for words, remedy in {
        ("close", "Friday"): "no table's number",
        ("close", "#9"): "There is no table 9",
        ("retry", 1): "not set aside",
        ("block", group.place.chat, "Mei"): "is no id",
        ("block", "12"): "is no id",
        ("erase", group.place.chat, "--yes"): "no person",
        ("erase", mei.place.chat): "Add --yes",
        ("disallow", group.place.chat): "open the bot to everybody",
        ("drain", "--limit", "soon"): "like 90s",
        ("tables", "--live", "--slow"): "exclude each other",
        ("tables", "--chat", "telegram:5"): "has not used the bot",
    }.items():
        result = await ask(*words)
        assert (result.exit_code, remedy in result.stderr) == (2, True), words
    assert len(world.stored().people) == 2
    assert world.sql("SELECT rule FROM access") == [("allowed",)]
    assert "open to everybody" in (await ask("disallow", "--all")).stdout
    assert world.sql("SELECT rule FROM access") == []


@pytest.mark.parametrize("words", [["status"], ["tables"], ["chats"], ["close", 1], ["drain"]])
def test_a_missing_database_is_named_and_not_made(paizhuo, tmp_path, words):
    result = paizhuo(f"sqlite:///{tmp_path}/none.db", *words)
    assert (result.exit_code, "no Paizhuo database" in result.stderr) == (2, True)
    assert list(tmp_path.iterdir()) == []


async def test_a_real_host_is_seen_steered_and_drained(tmp_path):
    async with TelegramStandIn(flood_limits=False) as telegram:
        group, mei = telegram.group("Friday"), telegram.user("Mei")
        async with HostProcess(tmp_path, telegram) as host:
            await mei.command(mei.dm, "/start")
            await open_table(telegram, group, [mei], "/play wind turn=10m", computers=1)
            status, printed, _errors = await host.cli("status", "--json")
            assert (status, json.loads(printed)["platforms"]["telegram"]["state"]) == (0, "up")

            draining = asyncio.create_task(host.cli("drain"))
            await telegram.until(lambda: group.find("restart soon"))
            assert host.running
            assert (await host.cli("close", "1"))[0] == 0
            status, printed, _errors = await draining
            assert (status, "The host has stopped." in printed) == (0, True)
            assert await host.process.wait() == 0
            assert group.find("has closed it")

            status, printed, _errors = await host.cli("status")
            assert (status, "No host is running" in printed) == (1, True)
