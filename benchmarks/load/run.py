"""One run of `paizhuo run` against a stand-in: lobbies, deals, a warm-up and the window."""

import asyncio
import itertools
import os
import sqlite3
import time
from collections import Counter
from contextlib import AsyncExitStack, asynccontextmanager, closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.load.tables import SEATS, Crowd, new_table
from tests.support.discord import DiscordStandIn
from tests.support.players import open_lobby
from tests.support.process import HostProcess
from tests.support.telegram import TelegramStandIn

STAND_INS = {"telegram": TelegramStandIn, "discord": DiscordStandIn}
SECONDS_BETWEEN_DEALS = 0.4
LONGEST_STAGGER = 60
WARM_UP = 15  # after the last deal
COOL_DOWN = 15  # in which play goes on, and the window's last messages arrive
NEWCOMERS = 5


class Counters(NamedTuple):
    at: float
    host_cpu: float
    own_cpu: float
    calls: Counter  # those that the overall limit counts
    refusals: int
    flood_refusals: int


class Run(NamedTuple):
    tables: list
    start: Counters
    end: Counters
    stopped_at: float
    told_busy: int  # of the newcomers


async def run(platform, count, seconds, seed, in_group):
    async with new_stand_in(platform) as server:
        games = itertools.islice(itertools.cycle(SEATS), count)
        tables = [new_table(server, game, number) for number, game in enumerate(games)]
        async with ready_to_deal(server, tables) as (host, database):
            crowd = Crowd(tables, database, seed, in_group)
            return await _play(server, host, tables, crowd, seconds)


def new_stand_in(platform):
    return STAND_INS[platform](flood_limits=False, check_spec=False, keep_history=False)


async def seat_people(server, table):
    return await open_lobby(server, table.group, table.users, f"/play {table.game} endless")


@asynccontextmanager
async def ready_to_deal(server, tables, seat=seat_people, **settings):
    """A host and its database, with full lobbies and the limits on."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="paizhuo-load-"))
        host = await stack.enter_async_context(HostProcess(folder, server, **settings))
        await fill_lobbies(server, tables, seat)
        await host.stop()
        database = stack.enter_context(closing(sqlite3.connect(Path(folder, "paizhuo.db"))))
        if server.name == "discord":
            _store_private_channels(database, server.users)
        await restart_with_limits(server, host)
        yield host, database
        assert host.running and "Traceback" not in host.log


async def fill_lobbies(server, tables, seat=seat_people):
    few_at_once = asyncio.Semaphore(10)

    async def fill(table):
        async with few_at_once:
            await seat(server, table)

    await asyncio.gather(*map(fill, tables))
    calls = None
    while calls != (calls := _rationed_calls(server)):  # noqa: ASYNC110
        await asyncio.sleep(1)


def _store_private_channels(database, users):
    """As for people who have played before. Opening one costs a call, once in a lifetime."""
    with database:
        rows = [(user.dm.id, user.id) for user in users]
        database.executemany("UPDATE chats SET channel = ? WHERE address = ?", rows)


async def restart_with_limits(server, *hosts):
    for host in hosts:
        await host.stop()
    await server.drop_connections()
    for host in hosts:
        host.settings["PACING"] = "on"
        await host.start()
    server.flood_limits = True
    if server.name == "telegram":
        server.overall_limit = True
    else:
        server.answer_seconds = 30  # a late answer is to be measured, not refused


async def _play(server, host, tables, crowd, seconds):
    server.watchers.append(crowd.watch)
    stagger = min(SECONDS_BETWEEN_DEALS * len(tables), LONGEST_STAGGER)
    try:
        async with asyncio.TaskGroup() as tasks:
            for table in tables:
                tasks.create_task(table.users[0].press(table.group.find(button="Deal"), "Deal"))
                await asyncio.sleep(stagger / len(tables))
            await asyncio.sleep(WARM_UP)
            start = counters(server, host)
            newcomers = [(server.user("Kim"), server.group("New")) for _ in range(NEWCOMERS)]
            for user, group in newcomers:
                tasks.create_task(user.command(group, "/play shuiyu"))
                await asyncio.sleep(seconds / NEWCOMERS)
            end = counters(server, host)
            await asyncio.sleep(COOL_DOWN)
    finally:
        server.watchers.remove(crowd.watch)
        await crowd.stop()
    told_busy = sum(bool(user.find("busy") or group.find("busy")) for user, group in newcomers)
    return Run(tables, start, end, time.monotonic(), told_busy)


def counters(server, *hosts):
    cpu = sum(_cpu_seconds(host.process.pid) for host in hosts), time.process_time()
    refusals = server.refusals.total(), server.flood_refusals
    return Counters(time.monotonic(), *cpu, _rationed_calls(server), *refusals)


def _rationed_calls(server):
    return Counter({call: n for call, n in server.calls.items() if call not in server.free_calls})


def _cpu_seconds(pid):
    """Known on Linux only."""
    stat = Path(f"/proc/{pid}/stat")
    if not stat.exists():
        return float("nan")
    ticks = stat.read_text().rpartition(")")[2].split()[11:13]
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK")
