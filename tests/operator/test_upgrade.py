"""Each release, taken from git, is run and then upgraded in the middle of its hands."""

import asyncio
import subprocess
import sys
import tomllib
from contextlib import closing
from zipfile import ZipFile

import pytest

from bot.store.database import Database
from bot.tables.model import Table
from tests.support.discord import DiscordStandIn, payloads
from tests.support.players import Players, move_buttons, open_table, prompt_for, refereed_hands
from tests.support.process import SEEDED, HostProcess
from tests.support.rows import everything
from tests.support.shared import ROOT
from tests.support.telegram import TelegramStandIn

RELEASES = {"0001": "fd93972", "0002": "4157785"}  # by their schemas
RESET_BY_A_RESTORE = {"realms", "workers", "tables"}


@pytest.fixture
def released(schema, tmp_path_factory):
    """Its `paizhuo` command, on the libraries that are installed now."""
    folder = tmp_path_factory.mktemp("released")
    archive = ["git", "archive", "--output", folder / "source.zip", RELEASES[schema]]
    if subprocess.run(archive, cwd=ROOT, capture_output=True, check=False).returncode:
        pytest.skip("needs a clone with the project's history")
    with ZipFile(folder / "source.zip") as source:
        source.extractall(folder)
    project = tomllib.loads((folder / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    games = [" = ".join(game) for game in project["entry-points"]["paizhuo.games"].items()]
    (about := folder / f"paizhuo-{project['version']}.dist-info").mkdir()
    (about / "METADATA").write_text(f"Name: paizhuo\nVersion: {project['version']}\n")
    (about / "entry_points.txt").write_text("\n".join(["[paizhuo.games]", *games]))
    # Two of the first release's libraries are no longer installed. They only made it quicker.
    (folder / "uvloop.py").write_text("from asyncio import run")
    (folder / "isal.py").write_text("import zlib as isal_zlib")
    start = "from adapters.cli.main import main; main()"
    return "env", f"PYTHONPATH={folder}", sys.executable, "-P", "-c", start


@pytest.fixture(autouse=True)
def no_hidden_channels(monkeypatch):
    """The first release cannot connect to a server that has a channel without a name."""

    def guild(group, threads, whole=payloads.guild):
        return whole(group, threads) | {"channels": [payloads.channel(group)]}

    monkeypatch.setattr(payloads, "guild", guild)


def documents(url):
    with closing(Database(url)) as database, database.engine.connect() as connection:
        return connection.exec_driver_sql("SELECT document FROM tables ORDER BY id").scalars().all()


def moves_made(url):
    return [len(Table.load(document).hand.moves) for document in documents(url)]


async def start_again(host, program):
    host.program = program
    for server in host.servers:
        await server.drop_connections()
    await host.start()


@pytest.mark.parametrize("schema", RELEASES)
async def test_open_tables_waiting_messages_and_old_buttons_survive(
    schema, released, database_url, second_database_url, tmp_path
):
    async with (
        TelegramStandIn(flood_limits=False) as telegram,
        DiscordStandIn(flood_limits=False) as discord,
        HostProcess(
            tmp_path, telegram, discord, database=database_url, program=(*released, "run")
        ) as host,
    ):
        discord.answer_seconds = 60
        live, slow = telegram.group("Live"), discord.group("Slow")
        mei, jon = telegram.user("Mei"), telegram.user("Jon")
        ada, bo = discord.user("Ada"), discord.user("Bo")
        await open_table(telegram, live, [mei, jon], "/play wind hands=1 turn=10m")
        await open_table(discord, slow, [ada, bo], "/play wind hands=1 turn=1d")
        first = await telegram.until(lambda: next(filter(prompt_for, (mei, jon)), None))
        leader = await discord.until(lambda: next(filter(prompt_for, (ada, bo)), None))
        old_prompts = [(user, prompt_for(user)) for user in (first, leader)]
        old_buttons = [(user, prompt, move_buttons(prompt)[0]) for user, prompt in old_prompts]
        stall = telegram.inject("slow_down", call="send", chat=live, times=10**6, seconds=60)
        await mei.command(live, "/rules shuiyu")
        await telegram.until(lambda: stall.times < 10**6)
        await host.kill()
        stall.times, stall.seconds, shown = 1, 0.01, len(live.messages)
        before, old_documents = everything(database_url), documents(database_url)
        assert before["alembic_version"] == [(schema,)] and before["outbox"]

        await start_again(host, SEEDED)
        await telegram.until(lambda: len(live.messages) > shown)
        for user, prompt, button in old_buttons:
            assert (await user.press(prompt, button)).acknowledged
        assert moves_made(database_url) == [1, 1], "an old button did nothing"
        async with Players(telegram, [mei, jon]), Players(discord, [ada, bo]):
            await telegram.until(lambda: live.find(button="Rematch"))
            await discord.until(lambda: slow.find(button="Rematch"), 120)
        assert [hand["game"] for hand in await refereed_hands(host)] == ["wind", "wind"]
        assert await host.stop() == 0
        assert "Traceback" not in host.log and "went back" not in live.text

        # The way back.
        (backup,) = tmp_path.glob("**/upgrade-*.db")
        host.settings["DATABASE_URL"] = second_database_url
        host.write_settings()
        assert await (await host.spawn(*released, "restore", backup)).wait() == 0
        after = everything(second_database_url)
        assert documents(second_database_url) == old_documents
        assert all(after[name] == before[name] for name in before.keys() - RESET_BY_A_RESTORE)


@pytest.mark.parametrize("schema", ["0002"])
async def test_nothing_upgrades_the_schema_under_an_older_host(released, database_url, tmp_path):
    async with (
        TelegramStandIn() as telegram,
        HostProcess(tmp_path, telegram, database=database_url, program=(*released, "run")) as host,
    ):
        for status, _output, errors in await asyncio.gather(host.cli("play"), host.cli("run")):
            assert status == 2 and "Stop that first" in errors
        status, output, _errors = await host.cli("doctor", "--rehearse")
        assert status == 1 and "Stop the older Paizhuo" in output and "Rehearsal" not in output
        assert everything(database_url)["alembic_version"] == [("0002",)]
        assert await host.stop() == 0
        assert not list(tmp_path.glob("**/upgrade-*"))


@pytest.fixture
def second_database_url(database_url, request):
    if database_url.startswith("sqlite"):
        return f"{database_url}.second"
    return request.getfixturevalue("second_postgres_url")
