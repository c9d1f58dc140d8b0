import asyncio
import sqlite3

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlmodel import SQLModel

from bot.host import Host
from bot.store import tables
from bot.store.database import Database, StoreError
from bot.store.writers import open_writer
from bot.tables.model import Table
from tests.support.chat import HIDDEN, MemoryPlatform, User, World


@pytest.fixture
def database(database_url):
    database = Database(database_url)
    database.migrate()
    yield database
    database.close()


def test_the_migrations_build_the_schema_of_the_models(database):
    with database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


async def test_a_job_that_fails_changes_nothing_and_spares_its_neighbours(database):
    def fail(tx):
        tables.add(tx, "failed")
        raise KeyError

    writer = open_writer(database)
    jobs = [lambda tx: tables.add(tx, "kept"), fail, lambda tx: tables.add(tx, "kept")]
    outcomes = await asyncio.gather(*map(writer.run, jobs), return_exceptions=True)
    assert isinstance(outcomes[1], KeyError)
    assert len(await writer.run(lambda tx: tables.unclosed(tx, "kept"))) == 2
    assert await writer.run(lambda tx: tables.unclosed(tx, "failed")) == []
    await writer.close()


async def test_the_version_number_guards_against_a_second_writer(database):
    writer = open_writer(database)
    read = await writer.run(lambda tx: tables.add(tx, ""))
    await writer.run(lambda tx: tables.save(tx, read, "open", 1, "first"))
    with pytest.raises(StoreError):
        await writer.run(lambda tx: tables.save(tx, read, "open", 1, "second"))
    assert (await writer.run(lambda tx: tables.get(tx, read.id))).document == "first"
    await writer.close()


async def test_a_locked_database_gets_a_refusal_and_the_button_works_afterwards(lite, tmp_path):
    _group, mei, _jon = await lite.table("wind")
    prompt, lite.is_strict = mei.prompts[-1], False
    rival = sqlite3.connect(tmp_path / "paizhuo.db", timeout=30, check_same_thread=False)
    await asyncio.to_thread(rival.execute, "BEGIN IMMEDIATE")
    assert "could not save" in await mei.press(prompt, prompt.moves[0], settle=False)
    rival.close()
    assert lite.stored().hand.moves == []
    await mei.press(prompt, prompt.moves[0])
    assert len(lite.stored().hand.moves) == 1


@pytest.mark.parametrize("damage", ["{", '{"id": 1}', "illegal move", "unknown game"])
@pytest.mark.parametrize("found_by", ["press", "timer"])
async def test_a_table_that_cannot_be_loaded_is_set_aside_and_the_others_go_on(
    world, damage, found_by
):
    group, mei, _jon = await world.table("wind")
    _other, *players = await world.table("wind hands=1")
    table, sound = world.stored(), world.stored().dump()
    table.hand.moves = ["1 pass"] if damage == "illegal move" else []
    table.game_id = "gone" if damage == "unknown game" else "wind"
    damaged = damage if damage.startswith("{") else table.dump()
    await world.tamper("UPDATE tables SET document = :document WHERE id = 1", document=damaged)
    world.is_strict = False
    if found_by == "press":
        await mei.press(mei.prompts[-1], mei.prompts[-1].moves[0])
    await world.play(players, world.records)
    await world.wait(2 * 3600)
    assert group.text.count("set aside") == 1
    assert world.sql("SELECT document FROM tables WHERE id = 1") == [(damaged,)]
    assert "Seats taken" in await mei.say(group, "/play shuiyu")

    await world.tamper("UPDATE tables SET document = :document WHERE id = 1", document=sound)
    await world.wait(3600)
    assert world.sql("SELECT status FROM tables WHERE id = 1") == [("open",)]


async def test_two_workers_share_a_table_and_each_serves_its_own_platform(postgres_url):
    one, two = World(postgres_url), World(postgres_url)
    two.time = one.time
    async with (
        Host(one.database, [one.hidden], one.policy, time_source=one.time) as one.host,
        Host(two.database, [two.open], two.policy, time_source=one.time) as two.host,
    ):
        await one.hidden.serve(one.host)
        await two.open.serve(two.host)
        group, mei = await one.table("wind hands=1", ["Mei"], deal=False)
        code = (await mei.say(group, "/invite")).split("/join ")[1].split()[0]
        jon = await two.user("Jon", two.open)
        await jon.say(jon, f"/join {code}")
        await jon.say(jon, "/deal")
        while not one.records():
            await one.until(lambda: mei.prompts or jon.prompts or one.records())
            for user in (user for user in (mei, jon) if user.prompts):
                one.time.elapsed += 0.6
                await user.press(user.prompts[-1], user.prompts[-1].moves[0])
        await one.until(lambda: "is closed" in group.text and "is closed" in jon.text)
    assert group.text.count("Totals") == jon.text.count("Totals") == 2
    one.database.close()
    two.database.close()


async def test_a_terminal_shares_the_database_but_not_the_tables(world):
    group, mei, _jon = await world.table("wind")
    terminal, inside = MemoryPlatform("terminal", HIDDEN, world.time), World(world.url)
    async with Host(inside.database, [terminal], realm="terminal:1") as inside.host:
        await terminal.serve(inside.host)
        local = User(inside, terminal, "Me", "en")
        for line in ("/play shuiyu", "/addbot", "/deal"):
            await local.say(local, line)
        assert "no table #1 here" in await local.say(local, "/table #1")
    inside.database.close()
    assert world.sql("SELECT status FROM tables ORDER BY id") == [("open",), ("closed",)]
    assert world.sql("SELECT * FROM outbox") == []
    assert "Waiting for Mei" in await mei.say(group, "/table")


@pytest.mark.parametrize("value", ["on", 3, None, False])
def test_a_table_loads_with_any_house_rule_that_a_game_may_declare(value):
    table = Table(1, "wind", {"jokers": value}, 45, 1, "secret")
    assert Table.load(table.dump()) == table
