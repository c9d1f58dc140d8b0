import asyncio
import concurrent.futures
import sqlite3
import traceback
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from sqlalchemy import text
from sqlmodel import SQLModel

from bot.host import Host
from bot.store import invites, tables
from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.transaction import Notice
from bot.store.writers import Writer
from bot.tables.model import Table
from tests.support.chat import HIDDEN, MemoryPlatform, User, World


@pytest.fixture
def database(database_url):
    database = Database(database_url)
    database.migrate()
    yield database
    database.close()


@pytest.fixture
async def writer(database):
    writer = Writer(database)
    yield writer
    await writer.close()


def test_the_migrations_build_the_schema_of_the_models(database):
    with database.engine.connect() as connection:
        found = compare_metadata(MigrationContext.configure(connection), SQLModel.metadata)
    # That comment is data: `put_in_service` writes it, to tell the database from a dump of it.
    assert [change for change in found if change[0] != "remove_table_comment"] == []


async def test_a_job_that_fails_in_any_way_changes_nothing_and_spares_its_neighbours(writer):
    def keep(tx):
        tables.add(tx, "kept")

    signals = [StopIteration(), StopAsyncIteration(), GeneratorExit(), SystemExit(1)]
    signals += [KeyboardInterrupt(), asyncio.CancelledError(), concurrent.futures.CancelledError()]
    ordinary = KeyError()
    for error in [ordinary, *signals, BaseExceptionGroup("several", signals)]:

        def fail(tx, error=error):
            tables.add(tx, "failed")
            with tx.undone_on(ValueError):
                raise error

        jobs = asyncio.gather(*map(writer.run, [keep, fail, keep]), return_exceptions=True)
        before, failure, after = await asyncio.wait_for(jobs, 30)
        assert before is after is None
        if error is ordinary:
            assert failure is error
        else:
            assert (type(failure), failure.__cause__) == (RuntimeError, error)
    assert len(await writer.run(lambda tx: tables.unclosed(tx, "kept"))) == 2 * (len(signals) + 2)
    assert await writer.run(lambda tx: tables.unclosed(tx, "failed")) == []


async def test_a_part_of_a_job_can_be_undone(writer):
    def job(tx):
        tables.add(tx, "kept")
        with pytest.raises(KeyError), tx.undone_on(KeyError):
            raise KeyError(tables.add(tx, "undone"))
        with tx.undone_on(KeyError):
            tables.add(tx, "kept")

    await writer.run(job)
    assert len(await writer.run(lambda tx: tables.unclosed(tx, "kept"))) == 2
    assert await writer.run(lambda tx: tables.unclosed(tx, "undone")) == []


async def test_a_database_error_names_its_cause_and_no_value(writer):
    secret = "9S KH"
    await writer.run(lambda tx: invites.issue(tx, 1, secret, 0))
    missing = text("SELECT * FROM missing WHERE cards = :cards").bindparams(cards=secret)
    mistyped = text("UPDATE tables SET id = CAST(:cards AS BIGINT), status = NULL")
    mistyped = mistyped.bindparams(cards=secret)
    failures = {
        "(?i)unique": lambda tx: invites.issue(tx, 2, secret, 0),
        "missing": lambda tx: tx.execute(missing),
        "NOT NULL|InvalidText": lambda tx: (tables.add(tx, ""), tx.execute(mistyped)),
        "Overflow|OutOfRange": lambda tx: invites.issue(tx, 10**30, secret, 0),
        "Unicode": lambda tx: invites.issue(tx, 3, secret + "\ud800", 0),
    }
    for cause, job in failures.items():
        with pytest.raises(StoreError, match=cause) as raised:
            await writer.run(job)
        assert secret not in "".join(traceback.format_exception(raised.value))


async def test_a_postgresql_job_leaves_nothing_in_its_session(postgres_url):
    """PgBouncer gives each transaction another session."""
    state = text("SELECT current_setting('lock_timeout'), count(*) FROM pg_prepared_statements")
    with closing(Database(postgres_url)) as database:
        writer = Writer(database)
        for _ in range(10):
            assert await writer.run(lambda tx: tx.execute(state).one()) == ("2s", 0)
        await writer.close()
        with database.engine.connect() as connection:
            assert connection.execute(state).one() == ("0", 0)


async def test_a_notification_reaches_a_postgresql_listener(postgres_url):
    notice = Notice("worker", True, [7])
    heard = []
    with closing(Database(postgres_url)) as database:
        writer = Writer(database)
        writer.listen(heard.append)
        async with asyncio.timeout(30):
            while not heard:
                await writer.run(lambda tx: tx.notify(notice))
        await writer.close()
    assert heard[0] == notice


async def test_the_version_number_guards_against_a_second_writer(writer):
    read = await writer.run(lambda tx: tables.add(tx, ""))
    await writer.run(lambda tx: tables.save(tx, read, "open", 1, "first"))
    with pytest.raises(StoreError):
        await writer.run(lambda tx: tables.save(tx, read, "open", 1, "second"))
    assert (await writer.run(lambda tx: tables.get(tx, read.id))).document == "first"


@pytest.mark.slow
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


@pytest.mark.slow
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
    assert group.text.count("waits: its game" if damage == "unknown game" else "set aside") == 1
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
    assert group.text.count("Totals") == jon.text.count("Totals") == 1
    one.database.close()
    two.database.close()


async def test_a_terminal_shares_the_database_but_not_the_tables(world):
    group, mei, _jon = await world.table("wind")
    terminal, inside = MemoryPlatform("terminal", HIDDEN, world.time), World(world.url)
    async with Host(inside.database, [terminal], namespace="terminal:1") as inside.host:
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
    assert repr(Table.load(table.dump()).options["jokers"]) == repr(value)
