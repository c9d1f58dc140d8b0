"""Whoever was erased or blocked after a backup stays so when it is restored."""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from bot.store.backup import take
from bot.store.database import Database
from bot.store.schema import OutboxRow
from tests.operator.test_damage import first_page_of, zero
from tests.support.chat import World
from tests.support.rows import add, add_person, everything, writing

URL, NAME = "sqlite:///paizhuo.db", "Rumpelstiltskin"


def listed(paizhuo, url, rule):
    chats = json.loads(paizhuo(url, "chats", f"--{rule}", "--json").stdout)["chats"]
    return sorted(chat["id"] for chat in chats)


async def test_erasures_and_blocks_outlive_a_restore(paizhuo, database_url):
    async with World(database_url, pacing=False) as world:
        group, gone, jon, ada = await world.table("wind turn=1d", (NAME, "Jon", "Ada"))
        shut, *_users = await world.table("shuiyu turn=1d")
        paizhuo(database_url, "block", "telegram:1")
        assert paizhuo(database_url, "backup", "old.db").exit_code == 0
        await gone.say(gone, "/forget yes")
        shut_id = f"hidden:{shut.place.chat}"
        for words in ("block", shut_id), ("unblock", "telegram:1"), ("allow", "telegram:2"):
            assert paizhuo(database_url, *words).exit_code == 0
    with closing(Database("sqlite:///old.db")) as old, old.engine.begin() as connection:
        add(connection, OutboxRow, content=json.dumps({"spans": [[NAME, "bold", ""]]}))  # unsent

    done = paizhuo(database_url, "restore", "--replace", "old.db")
    assert "Erased again: 1. Blocked again: 1." in done.stdout, done.output
    assert "could not be read" not in done.stdout
    stored = str(everything(database_url))
    assert NAME not in stored and gone.actor.user not in stored
    assert listed(paizhuo, database_url, "blocked") == [shut_id]
    assert listed(paizhuo, database_url, "allowed") == ["telegram:2"]
    (kept,) = world.database.replaced()
    assert str(kept) in done.stdout and everything(f"sqlite:///{kept}")["chats"]

    async with world:
        assert "went back" in group.text and "went back" not in shut.text
        assert gone.actor.user not in str(everything(database_url))
        assert "Jon" in await ada.say(group, "/table") and jon.messages


@pytest.mark.parametrize("loss", ["damaged", "deleted"])
async def test_what_is_left_of_a_lost_database_still_says_who_was_erased(paizhuo, loss):
    async with World(URL) as world:
        gone = await world.user(NAME)
        older = take(world.database, "daily", 1e9)
        await gone.say(gone, "/forget yes")
        paizhuo(URL, "block", "telegram:1")
        if loss == "deleted":
            take(world.database, "daily", 1.1e9)
    if loss == "deleted":
        Path("paizhuo.db").unlink()
    else:
        zero("paizhuo.db", first_page_of("paizhuo.db", "hands"))
    done = paizhuo(URL, "restore", "--replace", older)
    assert "Erased again: 1. Blocked again: 1." in done.stdout, done.output
    assert ("could not be read" in done.stdout) == (loss == "deleted")
    assert NAME.encode() not in Path("paizhuo.db").read_bytes()


async def test_going_further_back_and_then_forward_brings_nobody_back(paizhuo):
    async with World(URL) as world:
        await world.user("Mei")
        paizhuo(URL, "backup", "first.db")
        gone = await world.user(NAME)
        paizhuo(URL, "backup", "second.db")
        await gone.say(gone, "/forget yes")
    paizhuo(URL, "restore", "--replace", "first.db")
    with writing(URL) as connection:
        assert add_person(connection, "New") == 3, "the erased person's id is not used again"
    assert "Erased again: 1." in paizhuo(URL, "restore", "--replace", "second.db").stdout
    assert NAME not in str(everything(URL))


@pytest.mark.parametrize("others", [0, 3])
async def test_another_host_s_backup_loses_nobody_for_having_the_same_id(paizhuo, others):
    with writing("sqlite:///other.db") as connection:
        for number, name in enumerate(("Mei", "Jon")):
            add_person(connection, name, str(number))
    paizhuo("sqlite:///other.db", "block", "telegram:7")
    paizhuo("sqlite:///other.db", "backup", "foreign.db")
    async with World(URL) as world:
        gone = await world.user(NAME)
        await gone.say(gone, "/forget yes")
        for _ in range(others):
            await world.user("Ada")
    assert "Erased" not in paizhuo(URL, "restore", "--replace", "foreign.db").stdout
    assert everything(URL)["chats"] == everything("sqlite:///other.db")["chats"]
    assert listed(paizhuo, URL, "blocked") == ["telegram:7"]


async def test_an_erased_name_leaves_the_file_and_its_log_while_the_host_runs():
    async with World(URL) as world:
        gone = await world.user(NAME)
        await gone.say(gone, "/forget yes")
        assert NAME.encode() in Path("paizhuo.db-wal").read_bytes()
        await world.wait(600)
        await world.host.upkeep.do_what_is_due()
        for name in ("paizhuo.db", "paizhuo.db-wal"):
            assert NAME.encode() not in Path(shutil.copy(name, "copy")).read_bytes()


async def test_retention_keeps_the_empty_row_of_an_erased_person(paizhuo):
    async with World(URL, retention_days=1) as world:
        gone = await world.user(NAME)
        paizhuo(URL, "backup", "old.db")
        await gone.say(gone, "/forget yes")
        for _ in range(2):
            await world.wait(3 * 24 * 3600)
            await world.host.upkeep.do_what_is_due()
    assert "Erased again: 1." in paizhuo(URL, "restore", "--replace", "old.db").stdout
