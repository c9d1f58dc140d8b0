"""Requests that run at the same time on PostgreSQL, each having read before any has written."""

import asyncio
import json

import psycopg
import pytest

from bot.config import limits
from tests.support.chat import World

BLOCKED = """SELECT count(*) FROM pg_stat_activity
    WHERE datname = current_database() AND cardinality(pg_blocking_pids(pid)) > 0"""


@pytest.fixture
async def world(postgres_url):
    async with World(postgres_url) as world:
        yield world


async def at_once(world, *requests, held="chats, members, next_game, pads"):
    """Start each when the one before is stuck. Nothing `held` can be written until all are."""
    tasks = []
    with psycopg.connect(world.url) as gate:
        gate.execute(f"LOCK TABLE {held} IN SHARE MODE")
        for user, room, line in requests:
            tasks.append(asyncio.create_task(user.say(room, line, settle=False, is_admin=True)))
            await world.until(lambda: world.sql(BLOCKED)[0][0] >= len(tasks))
    said = await asyncio.gather(*tasks)
    await world.host.settled()
    return said


def stored(world, column, address):
    [(text,)] = world.sql(f"SELECT {column} FROM chats WHERE address = :address", address=address)
    return json.loads(text)


async def test_settings_that_arrive_together_all_hold(world):
    group, mei, jon, ada = await world.table("wind", ["Mei", "Jon", "Ada"], deal=False)
    changes = (mei, "turn=2m"), (jon, "language=zh"), (ada, "wind.hints=off")
    await at_once(world, *((user, group, f"/settings {change}") for user, change in changes))
    chosen = stored(world, "preferences", group.place.chat)
    assert (chosen["turn"], chosen["language"]) == (120, "zh")
    assert chosen["house_rules"] == {"wind": {"hints": "off"}}


async def test_two_admins_of_a_server_both_get_their_way(world):
    users = [await world.user(name) for name in ("Mei", "Jon")]
    groups = [world.group(server="club") for _user in users]
    for user, group in zip(users, groups, strict=True):
        await user.say(group, "/settings changes=admins", is_admin=True)
    lines = ["/settings tables=not-here"] * 2
    await at_once(world, *zip(users, groups, lines, strict=True))
    assert len(stored(world, "preferences", "server:club")["places"]) == 2


async def test_every_wrong_code_is_counted(world):
    mei = await world.user("Mei")
    await at_once(world, *((mei, mei, f"/join WRONGCODE{n}") for n in range(3)))
    assert len(stored(world, "activity", mei.actor.user)["wrong_codes"]) == 3


@pytest.mark.parametrize(
    ("limit", "line", "rows"),
    [
        ("TABLES_PER_CHAT", "/play wind", "tables"),
        ("TABLES_PER_PERSON", "/play wind", "tables"),
        ("WAITING_FOR_A_GAME", "/nextgame", "next_game"),
    ],
)
async def test_two_requests_cannot_share_the_last_place(world, monkeypatch, limit, line, rows):
    monkeypatch.setattr(limits, limit, 1)
    group, mei, jon = world.group(), await world.user("Mei"), await world.user("Jon")
    await mei.say(group, "/help")
    second = (mei, mei) if limit == "TABLES_PER_PERSON" else (jon, group)
    await at_once(world, (mei, group, line), (*second, line))
    assert world.sql(f"SELECT count(*) FROM {rows}") == [(1,)]


async def test_no_request_undoes_an_erasure(world):
    group, _jon = await world.table("wind", ["Jon"], deal=False)
    for line in ("/settings zone=Tokyo", "/learn wind", "/pad A B C", "/nextgame", "/join"):
        for order in (1, -1):
            mei = await world.user("Mei")
            [(person,)] = world.sql("SELECT id FROM chats WHERE address = :a", a=mei.actor.user)
            await at_once(world, *[(mei, mei, "/forget yes"), (mei, group, line)][::order])
            left = world.sql(
                """SELECT name, preferences, contact, activity, reachable, active_on,
                    (SELECT count(*) FROM pads WHERE keeper = :id)
                    + (SELECT count(*) FROM next_game WHERE person = :id)
                    + (SELECT count(*) FROM members WHERE chat_id = :id AND active)
                FROM chats WHERE id = :id""",
                id=person,
            )
            assert left == [("", "{}", "{}", "{}", False, 0, 0)], (line, order)


async def test_a_hand_that_ends_during_an_erasure_leaves_no_figures_or_ratings(world):
    group, mei, jon, ada, bo = await world.table("shuiyu", ["Mei", "Jon", "Ada", "Bo"])
    for user in (jon, ada, mei):  # they are still in the hand, but no longer at the table
        await user.say(group, "/leave")
    # Once the last has left, computers finish the hand at once.
    await at_once(world, (bo, group, "/leave"), (jon, jon, "/forget yes"), held="figures, ratings")
    names = "SELECT name FROM {} JOIN chats ON chats.id = person"
    assert ("Ada",) in world.sql(names.format("ratings"))
    assert ("",) not in world.sql(f"{names.format('ratings')} UNION {names.format('figures')}")
