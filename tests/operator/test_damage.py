"""A SQLite file with a zeroed page: everything says so, and names the way back."""

import asyncio
import json
import re
import shlex
import sqlite3
from contextlib import closing
from pathlib import Path

import aiohttp
import pytest

from bot.store.backup import take
from bot.store.database import Database
from bot.store.errors import DamagedDatabase
from bot.store.schema import TableRow
from tests.support.players import Players, open_table, prompt_for
from tests.support.postgres import free_port
from tests.support.process import SEEDED, HostProcess
from tests.support.rows import add, add_hand, add_table, writing
from tests.support.telegram import TelegramStandIn

URL, PAGE = "sqlite:///paizhuo.db", 4096


def zero(file, page):
    with Path(file).open("r+b") as opened:
        opened.seek((page - 1) * PAGE)
        opened.write(bytes(PAGE))


def first_page_of(file, table):
    with closing(sqlite3.connect(file)) as connection:
        connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        query = "SELECT rootpage FROM sqlite_master WHERE name = ?"
        return connection.execute(query, [table]).fetchone()[0]


def test_every_zeroed_page_is_found(tmp_path):
    with writing(URL) as connection:
        add_hand(connection, add_table(connection), 1)
        add(connection, TableRow, document=json.dumps({"long": "x" * 3 * PAGE}))
    with closing(sqlite3.connect("paizhuo.db")) as connection:
        connection.execute("VACUUM")  # a free page holds nothing to lose
    whole = Path("paizhuo.db").read_bytes()
    for page in range(1, len(whole) // PAGE + 1):
        Path("paizhuo.db").write_bytes(whole)
        zero("paizhuo.db", page)
        with closing(Database(URL)) as database, pytest.raises(DamagedDatabase, match="No good"):
            database.check()


@pytest.mark.parametrize("command", ["doctor", "status", "backup", "export", "drain"])
def test_each_command_names_the_newest_backup_that_is_still_good(paizhuo, command):
    with writing(URL) as connection:
        add_hand(connection, add_table(connection), 1)
    with closing(Database(URL)) as database:
        _older, good, decayed = (take(database, "daily", on) for on in (1e9, 1.1e9, 1.2e9))
    zero(decayed, 3)
    zero("paizhuo.db", first_page_of("paizhuo.db", "hands"))
    before = Path("paizhuo.db").read_bytes()
    done = paizhuo(URL, command)
    assert done.exit_code in (1, 2)
    assert "is damaged" in done.output and f"restore --replace {good}" in done.output
    assert Path("paizhuo.db").read_bytes() == before


def test_a_damaged_backup_replaces_nothing(paizhuo):
    with writing(URL) as connection:
        add_table(connection)
    paizhuo(URL, "backup", "backup.db")
    zero("backup.db", first_page_of("backup.db", "tables"))
    done = paizhuo(URL, "restore", "--replace", "backup.db")
    assert (done.exit_code, list(Path().glob("*replaced*"))) == (2, [])
    assert "Try an earlier backup" in done.stderr


async def test_a_running_host_stops_writing_tells_everybody_and_is_restored(tmp_path):
    port, file = free_port(), tmp_path / "paizhuo.db"
    async with TelegramStandIn(flood_limits=False) as server:
        group, users = server.group("Friday"), [server.user("Mei"), server.user("Jon")]
        settings = {"MONITOR_LISTEN": port, "OPERATOR_CHAT": f"telegram:{users[1].id}"}
        async with HostProcess(tmp_path, server, program=SEEDED, **settings) as host:
            await open_table(server, group, users, "/play shuiyu hands=1 turn=10m")
            await server.until(lambda: all(map(prompt_for, users)) and "daily backup" in host.log)
            await asyncio.sleep(1)
            assert (await host.cli("backup", "by hand.db"))[0] == 0
            zero(file, first_page_of(file, "hands"))  # which nothing reads just now

            await server.until(lambda: "is damaged" in host.log)
            advice = re.search(r"paizhuo (restore [^\"]*)", host.log)[1]
            assert shlex.split(advice) == ["restore", "--replace", str(tmp_path / "by hand.db")]
            async with aiohttp.request("GET", f"http://127.0.0.1:{port}/health") as response:
                assert response.status == 503 and advice in (await response.json())["database"]
            await users[0].command(group, "/table")
            await server.until(lambda: group.find("My database is damaged"))
            status, _output, errors = await host.cli(*shlex.split(advice))
            assert status == 2 and "Stop the host first" in errors
            await server.until(lambda: users[1].find(advice))
            assert await host.stop() == 0

            old_prompts = list(map(prompt_for, users))
            damaged = file.read_bytes()
            assert (await host.cli(*shlex.split(advice)))[0] == 0
            assert [old.read_bytes() for old in tmp_path.glob("*.replaced-*")] == [damaged]
            await server.drop_connections()
            await host.start()
            await server.until(lambda: group.find("went back"))
            await server.until(lambda: all(old.deleted for old in old_prompts))
            async with Players(server, users):
                await server.until(lambda: group.find(button="Rematch"))
    assert "Traceback" not in host.log
