"""A SQLite file that is deleted or emptied is not begun again while it has backups."""

import shlex
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.backup import take
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.schema import TableRow
from tests.support.chat import World
from tests.support.rows import add, everything, writing

URL, FILE, DAY = "sqlite:///paizhuo.db", Path("paizhuo.db"), 24 * 3600


@pytest.fixture(params=["deleted", "emptied"])
def lose(request):
    return FILE.unlink if request.param == "deleted" else lambda: FILE.write_bytes(b"")


@pytest.fixture
def backup():
    with writing(URL) as connection:
        add(connection, TableRow, status="open")
    with closing(Database(URL)) as database:
        return take(database, "daily", 1e9)


def start(url=URL):
    with closing(Database(url)) as database:
        database.migrate()


def test_a_start_is_refused_until_the_backups_are_moved_away(paizhuo, backup, lose):
    lose()
    existed = FILE.exists()
    with pytest.raises(StoreError, match="To start afresh, move") as refusal:
        start()
    assert str(refusal.value).endswith(f"restore --replace {backup}")
    for command in ("doctor", "status", "backup"):
        assert str(refusal.value) in paizhuo(URL, command).output
    assert FILE.exists() == existed
    backup.parent.rename("elsewhere")
    start()


def test_backups_that_have_decayed_are_not_recommended(backup, lose):
    lose()
    backup.write_bytes(b"text" * 500)
    with pytest.raises(StoreError, match="No good backup is known"):
        start()


@pytest.mark.parametrize("way", ["restore", "restore --replace", "transfer"])
def test_the_data_can_be_put_back(paizhuo, backup, lose, way):
    shutil.copy(FILE, "other.db")
    lose()
    if way == "transfer":
        done = paizhuo("sqlite:///other.db", "transfer", URL)
    else:
        done = paizhuo(URL, *way.split(), backup)
    assert "Open tables: 1." in done.stdout
    start()


def test_the_log_of_a_deleted_file_is_not_replayed_into_the_restored_one(paizhuo, backup):
    with writing(URL) as connection:
        add(connection, TableRow, status="open")
        connection.commit()
        log = Path("paizhuo.db-wal").read_bytes()
    FILE.unlink()
    Path("paizhuo.db-wal").write_bytes(log)
    assert "Open tables: 1." in paizhuo(URL, "restore", "--replace", backup).stdout


def test_an_emptied_postgresql_database_is_not_begun_again_either(paizhuo, postgres_url):
    with writing(postgres_url) as connection:
        add(connection, TableRow, status="open")
    paizhuo(postgres_url, "backup", "b.db")
    with writing(postgres_url) as connection:
        connection.exec_driver_sql("DROP SCHEMA public CASCADE; CREATE SCHEMA public")
    with pytest.raises(StoreError, match="it has backups") as refusal:
        start(postgres_url)
    advice = shlex.split(str(refusal.value).partition("run: paizhuo ")[2])
    assert "Open tables: 1." in paizhuo(postgres_url, *advice).stdout
    start(postgres_url)


async def test_a_running_host_stops_when_a_backup_is_copied_over_its_file(backup):
    async with World(URL) as world:
        shutil.copy(backup, FILE)
        await world.host.upkeep.do_what_is_due()
        assert "was overwritten" in (await world.host.health())["database"]


async def test_a_running_host_stops_and_keeps_its_backups(paizhuo, lose):
    async with World(URL, daily_backups=1) as world:
        await world.table("wind turn=7d")
        await world.host.upkeep.do_what_is_due()
        kept = world.database.backups.kept("daily")
        lose()
        world.time.elapsed += DAY
        await world.host.upkeep.do_what_is_due()
        assert world.database.backups.kept("daily") == kept
        health = await world.host.health()
        assert not health["ok"] and "deleted or emptied" in health["database"]
    advice = health["database"].partition("run: paizhuo ")[2]
    assert paizhuo(URL, *shlex.split(advice)).exit_code == 0
    assert everything(URL)["alembic_version"]
