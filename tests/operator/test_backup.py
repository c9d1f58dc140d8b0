import json
import stat
import time
from contextlib import closing
from pathlib import Path

import pytest
from sqlmodel import SQLModel

from bot.config.policy import Policy
from bot.operating.restoring import restore
from bot.store.database import Database
from bot.store.schema import OutboxRow, WorkerRow
from tests.operator.test_old_databases import DUMPS, load
from tests.support.chat import World
from tests.support.postgres import free_port
from tests.support.rows import add, add_hand, add_person, add_table, everything, writing

SQLITE = "sqlite:///source.db"


def fill(url):
    """A row in every table, and an outbox whose newest rows have been sent."""
    with writing(url) as connection:
        person = add_person(connection, "梅 O'Neil 🀄", "-1001234567890")
        add_hand(connection, add_table(connection, secret="s"), 1, [person, -1])
        for model in SQLModel.__subclasses__():
            add(connection, model)
        for _ in range(3):
            add(connection, OutboxRow, chat_id=2**52, queued_at=0.1 + 0.2)
        connection.exec_driver_sql("DELETE FROM outbox WHERE id > 2")
    assert all(everything(url).values())


def next_ids(url):
    with writing(url) as connection:
        return add(connection, OutboxRow), add_table(connection), add_person(connection, "Jon")


@pytest.mark.parametrize("source_kind", ["sqlite", "postgresql"])
def test_a_backup_of_either_kind_restores_to_either(paizhuo, source_kind, database_url, request):
    source = SQLITE if source_kind == "sqlite" else request.getfixturevalue("second_postgres_url")
    fill(source)
    done = paizhuo(source, "backup", "100% safe?/")
    (file,) = Path("100% safe?").iterdir()
    assert (done.exit_code, done.stdout) == (0, f"{file}\n")
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    saved = file.read_bytes()

    done = paizhuo(database_url, "restore", file)
    assert done.exit_code == 0, done.stderr
    assert "Finished hands: 2." in done.stdout
    restored, original = everything(database_url), everything(source)
    assert restored.pop("namespaces") != original.pop("namespaces")  # a new generation
    assert restored == original | {"workers": [], "backups": []}
    assert next_ids(database_url) == next_ids(source) == (5, 3, 3)
    assert (list(file.parent.iterdir()), file.read_bytes()) == ([file], saved)


def test_transfer_moves_sqlite_to_postgresql_once(paizhuo, postgres_url):
    fill(SQLITE)
    done = paizhuo(SQLITE, "transfer", postgres_url)
    assert done.exit_code == 0, done.stderr
    assert everything(postgres_url) == everything(SQLITE)
    assert next_ids(postgres_url) == (5, 3, 3)

    before = everything(postgres_url)
    done = paizhuo(SQLITE, "transfer", postgres_url)
    assert (done.exit_code, everything(postgres_url)) == (2, before)
    assert "is not empty" in done.stderr


def test_a_transfer_that_fails_half_way_can_be_tried_again(paizhuo, postgres_url):
    fill(SQLITE)
    with writing(SQLITE) as connection:
        add(connection, WorkerRow, worker="PostgreSQL takes no \0")
    assert paizhuo(SQLITE, "transfer", postgres_url).exit_code == 2
    with writing(SQLITE) as connection:
        connection.exec_driver_sql("DELETE FROM workers")
    assert paizhuo(SQLITE, "transfer", postgres_url).exit_code == 0


def interrupt(stage, *_counts):
    if stage == "Copying rows":
        raise KeyboardInterrupt


def test_an_interrupted_restore_leaves_nothing_that_looks_like_a_database(paizhuo, database_url):
    fill(SQLITE)
    paizhuo(SQLITE, "backup", "b.db")
    with closing(Database(database_url)) as target, pytest.raises(KeyboardInterrupt):
        restore(Path("b.db"), target, Policy(), interrupt, replace=False)
    assert everything(database_url) == {}
    assert "Finished hands: 2." in paizhuo(database_url, "restore", "b.db").stdout


def test_an_interrupted_replace_leaves_the_old_data_in_place(paizhuo, database_url, tmp_path):
    fill(database_url)
    paizhuo(database_url, "backup", "b.db")
    with writing(database_url) as connection:
        add_table(connection)
    before = everything(database_url), set(tmp_path.iterdir())
    with closing(Database(database_url)) as target, pytest.raises(KeyboardInterrupt):
        restore(Path("b.db"), target, Policy(), interrupt, replace=True)
    assert (everything(database_url), set(tmp_path.iterdir())) == before


def test_only_its_owner_can_read_a_new_database(paizhuo):
    fill(SQLITE)
    paizhuo(SQLITE, "backup", "b.db")
    Path("empty.db").touch(0o644)
    paizhuo("sqlite:///empty.db", "restore", "b.db")
    paizhuo("sqlite:///new/replaced.db", "restore", "--replace", "b.db")
    paizhuo(SQLITE, "transfer", "sqlite:///moved.db")
    for name in ("source.db", "empty.db", "new/replaced.db", "moved.db"):
        assert stat.S_IMODE(Path(name).stat().st_mode) == 0o600, name


def test_the_first_release_s_database_is_transferred_as_it_is(paizhuo, database_url):
    load(DUMPS[0], SQLITE)
    before = everything(SQLITE)
    done = paizhuo(SQLITE, "transfer", database_url)
    assert done.exit_code == 0, done.stderr
    assert everything(database_url) == everything(SQLITE) == before

    with writing("sqlite:///newer.db"):
        assert "has a newer schema" in paizhuo(SQLITE, "transfer", "sqlite:///newer.db").stderr


def test_transfer_waits_for_the_host_to_stop(paizhuo, tmp_path):
    with writing(SQLITE) as connection:
        add(connection, WorkerRow, worker="w", about=json.dumps({"beat_on": time.time() + 600}))
    done = paizhuo(SQLITE, "transfer", "sqlite:///target.db")
    assert (done.exit_code, (tmp_path / "target.db").exists()) == (2, False)
    assert "Stop it first" in done.stderr


async def test_no_database_is_replaced_under_a_host(paizhuo, database_url):
    world = World(database_url)
    world.time.start = time.time()
    async with world:
        paizhuo(database_url, "backup", "b.db")
        done = paizhuo(database_url, "restore", "--replace", "b.db")
    assert (done.exit_code, "Stop" in done.stderr, world.database.replaced()) == (2, True, [])


def test_nothing_is_overwritten(paizhuo, database_url):
    fill(database_url)
    before = everything(database_url)
    assert paizhuo(database_url, "backup", "a.db").exit_code == 0
    assert "a.db exists already" in paizhuo(database_url, "backup", "a.db").stderr
    assert "is not empty" in paizhuo(database_url, "restore", "a.db").stderr
    assert everything(database_url) == before


@pytest.mark.parametrize("command", ["export", "backup", "transfer sqlite:///target.db"])
def test_a_mistyped_database_is_not_created(paizhuo, command, tmp_path):
    done = paizhuo("sqlite:///typo.db", *command.split())
    assert (done.exit_code, list(tmp_path.iterdir())) == (2, [])
    assert "There is no Paizhuo database at typo.db" in done.stderr


@pytest.mark.parametrize(
    "damage",
    [lambda whole: b"", lambda whole: b"text" * 500, lambda whole: whole[: len(whole) // 2]],
    ids=["empty", "no database", "cut short"],
)
def test_a_damaged_backup_is_refused(paizhuo, damage, tmp_path):
    fill(SQLITE)
    paizhuo(SQLITE, "backup", "whole.db")
    Path("damaged.db").write_bytes(damage(Path("whole.db").read_bytes()))
    done = paizhuo("sqlite:///target.db", "restore", "damaged.db")
    assert (done.exit_code, (tmp_path / "target.db").exists()) == (2, False)
    assert "damaged.db" in done.stderr


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("postgresql://mei:SeCrEt@127.0.0.1:{port}/none", "Check that the server runs"),
        ("mei:SeCrEt@127.0.0.1/none", "The target must be sqlite:///FILE"),
    ],
)
def test_a_wrong_target_is_explained_without_its_password(paizhuo, target, message):
    fill(SQLITE)
    done = paizhuo(SQLITE, "transfer", target.format(port=free_port()))
    assert done.exit_code == 2
    assert message in done.stderr
    assert "SeCrEt" not in done.output
