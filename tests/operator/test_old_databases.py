"""Every version must open the dumps in `old_databases` and play on. Never edit one to pass."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import MetaData, insert

from bot.chat import Actor, Button, Message, Place
from bot.store.database import Database
from games.proof import check_deal
from games.records import referee
from tests.support.chat import Shown, User, World
from tests.support.rows import everything
from tests.support.shared import ROOT

DUMPS = sorted(Path(__file__).with_name("old_databases").glob("*.sql"))
MIGRATIONS = ROOT / "bot" / "store" / "migrations"


def load(dump, url):
    """The database as that version left it, so that this one has to upgrade it."""
    file = url.removeprefix("sqlite:///") if url.startswith("sqlite") else "old.db"
    with closing(sqlite3.connect(file)) as database:
        database.executescript(dump.read_text(encoding="utf-8"))
        last_ids = database.execute("SELECT name, seq FROM sqlite_sequence").fetchall()
    if url.startswith("sqlite"):
        return
    rows = everything("sqlite:///old.db")
    with closing(Database(url)) as database, database.engine.begin() as connection:
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(MIGRATIONS))
        command.upgrade(config, *rows.pop("alembic_version")[0])
        schema = MetaData()
        schema.reflect(connection)
        for name in filter(rows.get, rows):
            connection.execute(insert(schema.tables[name]).values(rows[name]))
        for last_id in last_ids:
            connection.exec_driver_sql(
                "SELECT setval(pg_get_serial_sequence(%s, 'id'), %s)", last_id
            )


def bring_back_the_chats(dump, world):
    chats = json.loads(dump.with_suffix(".json").read_text(encoding="utf-8"))
    for old in chats["messages"]:
        place = Place(*old["place"])
        message = Message((), tuple(tuple(Button(*key) for key in row) for row in old["buttons"]))
        getattr(world, place.platform).shown.append(Shown(old["id"], place, message, 0))
    people = []
    for place, actor in chats["people"]:
        people.append(user := User(world, getattr(world, place[0]), "", ""))
        user.place, user.actor = Place(*place), Actor(*actor)
    return people


def test_the_present_schema_has_a_dump():
    expected = f"schema-{ScriptDirectory(MIGRATIONS).get_current_head()}.sql"
    assert expected in [dump.name for dump in DUMPS], "run: python -m tools.old_database"


@pytest.mark.parametrize("dump", DUMPS, ids=lambda dump: dump.stem)
async def test_open_tables_of_every_game_play_on(dump, database_url, paizhuo):
    load(dump, database_url)
    world = World(database_url, pacing=False)
    world.time.elapsed = 30 * 24 * 3600
    people = bring_back_the_chats(dump, world)
    async with world:
        begun = {table: list(world.stored(table).hand.moves) for table in (1, 2, 3)}
        for table, pair in enumerate(zip(people[::2], people[1::2], strict=True), 1):
            user = next(user for user in pair if user.prompts)
            await user.press(user.prompts[-1], user.prompts[-1].moves[0])
            hand = world.stored(table).hand
            assert hand is None or hand.moves != begun[table], "an old button did nothing"
            await pair[0].say(pair[0], "/end")
            await world.play(pair, lambda table=table: world.stored(table).closed)

    records = list(map(json.loads, paizhuo(database_url, "export").stdout.splitlines()))
    assert [record["game"] for record in records[1::2]] == ["shuiyu", "wind", "changpai"]
    for record in records:
        assert referee(record)["result"] == record["result"]
        check_deal(record)
    for record, moves in zip(records[1::2], begun.values(), strict=True):
        assert record["moves"][: len(moves)] == moves
