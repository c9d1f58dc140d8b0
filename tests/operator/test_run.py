"""`paizhuo run` as a process, as its operator sees it."""

import asyncio
import json
import re
import signal
import socket
import sys

import aiohttp
import pytest
from prometheus_client.parser import text_string_to_metric_families

from tests.support.discord import DiscordStandIn
from tests.support.players import Players, open_table, prompt_for
from tests.support.postgres import free_port, with_port
from tests.support.process import PAIZHUO, SEEDED, HostProcess
from tests.support.relay import Relay
from tests.support.rows import add_hand, everything, writing
from tests.support.telegram import TelegramStandIn


@pytest.fixture
async def telegram():
    async with TelegramStandIn(flood_limits=False) as server:
        yield server


async def fetch(port, path):
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}{path}") as response:
        return response.status, await response.text()


async def health_once(port, **platforms):
    while True:
        status, body = await fetch(port, "/health")
        if json.loads(body)["platforms"] == platforms:
            return status
        await asyncio.sleep(0.05)


async def failed_start(folder, *servers, **settings):
    host = HostProcess(folder, *servers, **settings)
    await host.start(wait=False)
    assert await host.process.wait() == 2
    assert "Traceback" not in host.log
    return host.log


async def test_a_hand_shows_in_the_metrics_and_no_card_or_token_in_the_log(
    tmp_path, telegram, paizhuo
):
    port, group, mei = free_port(), telegram.group("Friday"), telegram.user("Mei")
    settings = {"MONITOR_LISTEN": port, "LOG_LEVEL": "debug", "FIXED_UNIT": "stars"}
    program = (sys.executable, "-X", "importtime", *SEEDED[1:])
    async with HostProcess(tmp_path, telegram, program=program, **settings) as host:
        assert await health_once(port, telegram="running") == 200
        await mei.command(mei.dm, "/start")
        async with Players(telegram, [mei]):
            await open_table(telegram, group, [mei], "/play shuiyu hands=1", computers=1)
            await telegram.until(lambda: group.find(button="Rematch"))
        hand = json.loads(paizhuo(host.database, "export").stdout)
        families = list(text_string_to_metric_families((await fetch(port, "/metrics"))[1]))
        host.process.send_signal(signal.SIGINT)
        assert await host.process.wait() == 0

    samples = {sample.name: sample.value for family in families for sample in family.samples}
    assert samples["paizhuo_moves_total"] == len(hand["moves"])
    assert samples["paizhuo_event_seconds_count"] > 0
    assert {"paizhuo_outbox_depth", "paizhuo_timer_lag_seconds_count"} <= samples.keys()
    assert hand["options"] == {"unit": "stars"}

    imports = re.findall(r"(?m)^import time:.*\| +(\S+)$", host.log)
    assert ("telegram" in imports, "discord" in imports) == (True, False)
    log = re.sub(r"(?m)^import time:.*\n", "", host.log)
    assert [json.loads(line)["message"] for line in log.splitlines()][-1] == "Stopped."
    assert not re.search(rf"\[card]|{telegram.token}|Traceback", log)


async def test_sigterm_sends_what_is_waiting_and_exits_cleanly(tmp_path, telegram, database_url):
    group = telegram.group("Friday")
    async with HostProcess(tmp_path, telegram, database=database_url) as host:
        telegram.inject("slow_down", call="send", chat=group, seconds=1)
        await telegram.user("Mei").command(group, "/play shuiyu")
        assert await host.stop() == 0
    assert group.find(button="Join")
    rows = everything(database_url)
    assert rows["outbox"] == rows["workers"] == []


async def test_a_backup_of_a_running_host_plays_on_elsewhere(
    tmp_path, telegram, database_url, paizhuo
):
    group, users = telegram.group("Friday"), [telegram.user("Mei"), telegram.user("Jon")]
    async with HostProcess(tmp_path, telegram, database=database_url, program=SEEDED):
        for user in users:
            await user.command(user.dm, "/start")
        await open_table(telegram, group, users, "/play shuiyu hands=1 turn=1h")
        await telegram.until(lambda: all(map(prompt_for, users)))
        assert paizhuo(database_url, "backup", "copy.db").output == "copy.db\n"
        assert "Stop it first" in paizhuo(database_url, "transfer", "sqlite:///moved.db").stderr
    await telegram.drop_connections()

    elsewhere = HostProcess(tmp_path / "elsewhere", telegram)
    assert "Open tables: 1." in paizhuo(elsewhere.database, "restore", "copy.db").stdout
    async with elsewhere, Players(telegram, users):  # who press the buttons from before
        await telegram.until(lambda: group.find(button="Rematch"))
    assert paizhuo(elsewhere.database, "export").stderr == "Hands exported: 1.\n"


@pytest.mark.parametrize("state", ["misconfigured", "retrying"])
async def test_one_platforms_failure_leaves_the_other_serving(tmp_path, telegram, state):
    port, group = free_port(), telegram.group("Friday")
    async with DiscordStandIn() as discord:
        broken = discord.env | {"DISCORD_TOKEN": "SeCrEt.wrong"}
        if state == "retrying":
            broken["DISCORD_API_URL"] = f"http://127.0.0.1:{free_port()}/api/v10"
        async with HostProcess(tmp_path, telegram, MONITOR_LISTEN=port, **broken) as host:
            assert await health_once(port, discord=state, telegram="running") == 503
            await telegram.user("Mei").command(group, "/play shuiyu")
            await telegram.until(lambda: group.find(button="Join"))
            assert await host.stop() == 0
    assert ("Discord is off" if state == "misconfigured" else "Trying again") in host.log
    assert "SeCrEt" not in host.log


async def test_with_no_platform_left_the_host_gives_up(tmp_path, telegram):
    log = await failed_start(tmp_path, telegram, TELEGRAM_TOKEN="1:SeCrEt")
    assert "@BotFather" in log
    assert "No platform is left" in log
    assert "SeCrEt" not in log


async def test_without_a_token_nothing_is_created(tmp_path):
    assert "Run `paizhuo init`" in await failed_start(tmp_path)
    assert not (tmp_path / "paizhuo.db").exists()


async def test_a_service_waits_for_a_database_that_is_away(tmp_path, telegram, postgres_url):
    away = with_port(postgres_url, port := free_port())
    assert "server runs" in await failed_start(tmp_path / "by hand", telegram, database=away)
    host = HostProcess(tmp_path, telegram, database=away, program=(PAIZHUO, "run", "--wait"))
    await host.start(wait=False)
    try:
        await telegram.until(lambda: "Waiting for the database" in host.log)
        async with Relay(postgres_url, port):
            await telegram.until(lambda: telegram.connected)
            assert await host.stop() == 0
    finally:
        await host.kill()


async def test_a_port_in_use_is_explained(tmp_path, telegram):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        log = await failed_start(tmp_path, telegram, MONITOR_LISTEN=taken.getsockname()[1])
    assert "MONITOR_LISTEN cannot be used" in log


async def test_every_command_leaves_a_newer_database_untouched(
    tmp_path, telegram, database_url, paizhuo
):
    with writing("sqlite:///good.db") as connection:
        add_hand(connection, 1, 1)
    with writing(database_url) as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = 'future'")
    before = everything(database_url), [file.read_bytes() for file in tmp_path.glob("paizhuo.db")]

    refusals = [await failed_start(tmp_path, telegram, database=database_url)]
    (tmp_path / ".env").unlink()
    commands = ["doctor", "play shuiyu", "learn shuiyu", "export", "backup a.db", "restore good.db"]
    for command in [*commands, "transfer sqlite:///a.db"]:
        refusals.append(paizhuo(database_url, *command.split()).output)
    refusals.append(paizhuo("sqlite:///good.db", "transfer", database_url).stderr)

    assert [text for text in refusals if "newer Paizhuo" not in text] == []
    after = everything(database_url), [file.read_bytes() for file in tmp_path.glob("paizhuo.db")]
    assert after == before
    assert not (tmp_path / "a.db").exists()
