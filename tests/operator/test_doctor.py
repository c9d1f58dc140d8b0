import socket
from contextlib import closing
from urllib.parse import urlsplit

import psycopg
import pytest

from bot.store.database import Database
from bot.store.schema import TableRow
from tests.operator.test_old_databases import DUMPS, load
from tests.support.chat import World
from tests.support.discord import DiscordStandIn
from tests.support.postgres import free_port
from tests.support.process import HostProcess
from tests.support.rows import add, add_hand, everything, writing
from tests.support.telegram import TelegramStandIn


async def doctor(folder, *servers, **settings):
    host = HostProcess(folder, *servers, **{"PACING": None} | settings)
    host.write_settings()
    return await host.cli("doctor")


def verdicts(output):
    return {
        line[5:15].strip(): line[:5].strip() for line in output.splitlines()[:-2] if line[0] > " "
    }


async def test_a_new_host_is_told_the_invite_links_and_nothing_is_created(tmp_path):
    async with DiscordStandIn() as discord, TelegramStandIn() as telegram:
        status, output, errors = await doctor(tmp_path, discord, telegram)
    assert (status, errors) == (0, "")
    assert list(verdicts(output).values()) == ["ok"] * 5
    assert "https://discord.com/oauth2/authorize?client_id=" in output
    assert "?startgroup" in output
    assert "`paizhuo run` will create it." in output
    assert not (tmp_path / "paizhuo.db").exists()


async def test_each_fault_is_reported_beside_the_others_without_secrets(tmp_path):
    async with DiscordStandIn() as discord, TelegramStandIn() as telegram:
        status, output, errors = await doctor(
            tmp_path,
            discord,
            telegram,
            DISCORD_TOKEN="SeCrEt.wrong",
            TELEGRAM_TOKEN="1:SeCrEt",
            DATABASE_URL=f"postgresql://mei:SeCrEt@127.0.0.1:{free_port()}/none",
            BOT_TOKEN="SeCrEt",
        )
    assert (status, errors) == (1, "")
    failures = dict.fromkeys(["Database", "Discord", "Telegram"], "FAIL")
    assert verdicts(output) == {"Settings": "note", "Games": "ok", **failures}
    for remedy in ("BOT_TOKEN is not a setting", "server runs", "DISCORD_TOKEN", "@BotFather"):
        assert remedy in output
    assert "SeCrEt" not in output


def test_without_a_token_the_database_is_still_described(paizhuo, database_url):
    with writing(database_url) as connection:
        for status in ("open", "open", "aside"):
            add_hand(connection, add(connection, TableRow, status=status), 1)
    done = paizhuo(database_url, "doctor")
    output = done.stdout
    assert done.exit_code == 1
    assert "Run `paizhuo init`" in output
    assert "Open tables: 2. Finished hands: 3." in output
    assert "Tables set aside as unreadable: 1." in output


def test_a_database_that_cannot_be_created_fails(paizhuo, tmp_path):
    (tmp_path / "file").touch()
    assert "file is a file, not a folder" in paizhuo("sqlite:///file/a.db", "doctor").stdout


def test_a_wrong_line_ends_the_checks(paizhuo, tmp_path):
    (tmp_path / ".env").write_text("\nPACING=slow")
    done = paizhuo("sqlite:///a.db", "doctor")
    assert (done.exit_code, done.output) == (2, ".env, line 2: PACING must be one of: on, off.\n")


@pytest.mark.parametrize("setting", ["MONITOR_LISTEN", "TELEGRAM_WEBHOOK_LISTEN"])
async def test_a_port_that_is_taken_fails(tmp_path, setting):
    webhook = {"TELEGRAM_WEBHOOK_URL": "https://bot.invalid/", "TELEGRAM_WEBHOOK_SECRET": "word"}
    async with TelegramStandIn() as telegram:
        with socket.create_server(("127.0.0.1", 0)) as taken:
            settings = {setting: taken.getsockname()[1]} | (webhook if "HOOK" in setting else {})
            status, output, _errors = await doctor(tmp_path, telegram, **settings)
        assert status == 1 and f"{setting} cannot be used" in output
        assert (await doctor(tmp_path, telegram, **settings))[0] == 0


@pytest.mark.parametrize("release", ["first", "present"])
async def test_open_tables_whose_game_is_missing_fail(paizhuo, database_url, release):
    if release == "first":
        load(DUMPS[0], database_url)
    else:
        async with World(database_url) as world:
            await world.table("wind")
    assert "ok   Games" in paizhuo(database_url, "doctor").stdout
    with closing(Database(database_url)) as database, database.engine.begin() as connection:
        connection.exec_driver_sql(
            """UPDATE tables SET document = replace(document, '"wind"', '"werewolf"')"""
        )
    output = paizhuo(database_url, "doctor").stdout
    assert "FAIL Games     werewolf is missing, and is needed by open tables: 1." in output


@pytest.mark.parametrize("state", ["absent", "older", "current"])
def test_a_server_that_takes_no_writes_fails(paizhuo, postgres_url, state):
    if state == "older":
        load(DUMPS[0], postgres_url)
    elif state == "current":
        with writing(postgres_url):
            pass
    before = everything(postgres_url)
    assert "ok   Database" in paizhuo(postgres_url, "doctor").stdout
    assert everything(postgres_url) == before
    output = paizhuo(postgres_url, "doctor", PGOPTIONS="-c default_transaction_read_only=on").stdout
    assert "FAIL Database" in output and "read-only transaction" in output


def test_a_server_database_that_cannot_hold_chinese_fails(paizhuo, postgres_server, postgres_url):
    name = urlsplit(postgres_url).path[1:]
    with psycopg.connect(postgres_server, autocommit=True) as admin:
        admin.execute(f"DROP DATABASE {name}")
        admin.execute(f"CREATE DATABASE {name} ENCODING LATIN1 LOCALE 'C' TEMPLATE template0")
    assert "is in LATIN1" in paizhuo(postgres_url, "doctor").stdout


async def test_a_webhook_in_the_way_of_polling_fails(tmp_path):
    async with TelegramStandIn() as telegram:
        port = free_port()
        webhook = {"URL": f"http://127.0.0.1:{port}/", "SECRET": "word", "LISTEN": port}
        settings = {f"TELEGRAM_WEBHOOK_{name}": value for name, value in webhook.items()}
        async with HostProcess(tmp_path, telegram, **settings) as host:
            status, output, _errors = await host.cli("doctor")
        assert status == 0 and "in use, perhaps by the running host" in output
        status, output, _errors = await doctor(tmp_path, telegram)
    assert (status, verdicts(output)["Telegram"]) == (1, "FAIL") and "webhook" in output
