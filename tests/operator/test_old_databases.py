"""Every version must open the dumps in `old_databases` and play on. Never edit one to pass."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory
from sqlalchemy import MetaData, insert, text

from bot.chat import Actor, Button, Message, Place
from bot.store.database import Database
from bot.tables.phases import Interlude, Lobby
from games.proof import check_deal
from games.records import referee
from tests.support.chat import Shown, User, World
from tests.support.rows import everything
from tests.support.shared import ROOT

DUMPS = sorted(Path(__file__).with_name("old_databases").glob("*.sql"))
WAITING = json.dumps({"spans": [["It waited", "", ""]], "buttons": [], "silent": False})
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


def second_release(url, change):
    """The dump of release 0.2, with its first table, of Shui Yu, in another state."""
    load(dump := DUMPS[1], url)
    with closing(Database(url)) as database, database.engine.begin() as connection:
        table = json.loads(connection.scalar(text("SELECT document FROM tables WHERE id = 1")))
        for statement in change(table) or ():
            connection.execute(text(statement))
        rewrite = text("UPDATE tables SET document = :document WHERE id = 1")
        connection.execute(rewrite, {"document": json.dumps(table)})
    world = World(url, pacing=False)
    return world, bring_back_the_chats(dump, world)[:2]


@pytest.mark.parametrize(
    ("old", "is_as_it_was"),
    [
        ({"paused": "asked"}, lambda table: table.paused == "asked" and table.hand),
        ({"closing": True}, lambda table: table.closing),
        ({"hand": None, "phase": "lobby"}, lambda table: isinstance(table.phase, Lobby)),
        ({"hand": None, "phase": "interlude"}, lambda table: isinstance(table.phase, Interlude)),
        ({"hand": None, "phase": "interlude", "paused": "unattended"}, lambda table: table.paused),
        ({"hand": None, "closed": True, "rematch": 2}, lambda table: table.phase.rematch == 2),
    ],
)
def test_a_table_of_release_2_keeps_its_state(tmp_path, old, is_as_it_was):
    world, _people = second_release(f"sqlite:///{tmp_path}/old.db", lambda t: t.update(old))
    with closing(world.database):
        assert is_as_it_was(world.stored())


async def test_a_prompt_of_release_2_that_still_waits_starts_its_clock_on_arrival(
    database_url, paizhuo
):
    def hold_up_the_prompt(table):
        turn = table["hand"]["turns"][0]
        turn["started"] = False
        yield (
            "INSERT INTO outbox (realm, platform, worker, chat_id, thread, slot, action, prompt, "
            "queued_at, letter, priority) SELECT '', platform, '', id, '', '1:hand:2', 'post', "
            f"{turn['serial']}, 0, '{WAITING}', 0 FROM chats WHERE id = {turn['player']}"
        )
        yield f"UPDATE realms SET beat_at = {turn['deadline'] + 100}"

    world, people = second_release(database_url, hold_up_the_prompt)
    waiting = world.stored().turns[0]
    async with world:
        assert not world.sql("SELECT id FROM outbox") and any(user.prompts for user in people)
        turn = world.stored().turn_of(waiting.player)
        assert turn.serial == waiting.serial and not turn.clock.stops
        assert turn.clock.left(world.host.clock.now()) == pytest.approx(600)


def test_a_rating_of_release_2_stands_where_it_stood(database_url, paizhuo):
    row = "INSERT INTO ratings VALUES (3, 'wind', 1, 27.635, 8.066, 1, 2900, 69)"
    world, _people = second_release(database_url, lambda _table: [row])
    with closing(world.database):
        assert world.sql("SELECT round(points), week_gain FROM ratings") == [(1069, 69)]


def test_hands_of_release_2_learn_their_players_sums_at_the_table(database_url, paizhuo):
    columns = "table_id, number, game, unit, finished_on, players, fresh, record"
    played = [(1, "[1, 2]", [3, -3]), (2, "[-1, 1]", [5, -5]), (3, "[2, 1, -1]", [1, 1, -2])]
    rows = [
        f"INSERT INTO hands ({columns}) VALUES ({table}, {number}, 'wind', '', 0, '{players}', '', "
        f"""'{{"result": {result}}}')"""
        for number, players, result in played
        for table in (8, 9)
    ]
    world, _people = second_release(database_url, lambda _table: rows)
    with closing(world.database):
        sums = world.sql("SELECT sums FROM hands WHERE table_id > 7 ORDER BY table_id, number")
    assert [json.loads(row) for (row,) in sums] == [[3, -3], [5, -2], [-2, -1, 3]] * 2
