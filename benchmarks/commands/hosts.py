"""The two hosts that are compared: a new one, and one with ten times the usual data."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass, replace
from typing import NamedTuple

from benchmarks.scale_data import copy_rows
from tests.support.chat import Room, User, World
from tests.support.page import URL


class Size(NamedTuple):
    groups: int  # on the host, each with two people and a table that has been played
    past_tables: int  # in the group that is measured, of `HANDS_A_TABLE` each
    people: int  # in that group's scores
    hands: int  # at its last table
    own_tables: int  # open and slow, of the person who is measured


NEW = Size(groups=1, past_tables=1, people=2, hands=2, own_tables=1)
USUAL = Size(groups=1000, past_tables=100, people=8, hands=30, own_tables=4)
LARGE = Size(*(10 * count for count in USUAL))
HANDS_A_TABLE = 10


@dataclass
class Scene:
    """A host, and the group in which it is measured. Mei is the person with many tables."""

    world: World
    group: Room
    mei: User
    jon: User
    last_table: int
    hands: int  # at that table
    open_table: int


async def build(file, size):
    """Real play makes one of everything, and SQL the copies. The host is left stopped."""
    world = World(f"sqlite:///{file}", pacing=False, page_url=URL)
    world.hidden.name = "discord"  # the operator's commands take only real platforms' names
    async with world:
        other, *strangers = await world.table("shuiyu hands=1", deal=False)
        await _play_out(world, other, strangers)
        [(models,)] = world.sql("SELECT max(id) FROM chats")

        group, mei, jon = await world.table(f"shuiyu hands={HANDS_A_TABLE}", deal=False)
        await _play_out(world, group, [mei, jon])
    with closing(sqlite3.connect(file)) as db, db:
        _copy_the_other_group(db, models, size.groups)
        _copy_the_past_table(db, size.past_tables)

    async with world:
        for number in range(2, size.people, 2):
            guests = [await world.user(f"Guest {number + n}") for n in range(2)]
            await open_table(group, guests, "shuiyu hands=1")
            await _play_out(world, group, guests)
        await open_table(group, [mei, jon], f"shuiyu hands={size.hands}")
        await _play_out(world, group, [mei, jon])
        last_table = newest_table(world)
        for _ in range(size.own_tables):
            await open_table(elsewhere := world.group(), [mei, jon], "wind daily")
            await mei.say(elsewhere, "/deal")
        for room in (group, mei, jon):
            await (mei if room is group else room).say(room, "/settings pictures=on")
        scene = Scene(world, group, mei, jon, last_table, size.hands, newest_table(world))
    world.policy = replace(world.policy, pacing=True)
    return scene


async def open_table(group, users, line):
    await users[0].say(group, f"/play {line}")
    for user in users[1:]:
        await user.say(group, "/join")


def newest_table(world):
    return world.sql("SELECT max(id) FROM tables")[0][0]


async def _play_out(world, group, users):
    table = newest_table(world)
    await users[0].say(group, "/deal")
    while not (stored := world.stored(table)).closed:
        await world.play(users, lambda n=stored.played: world.stored(table).played > n)
        del world.hidden.shown[:-20]  # or the platform in memory would take longer and longer
    world.hidden.shown.clear()


def _copy_the_other_group(db, models, count):
    """Table 1, with its hand and its chats, which are the first `models`."""
    chats, tables, hands = (_last_id(db, name) for name in ("chats", "tables", "hands"))
    chat, table, hand = f"{{}} + {chats} + n * {models}".format, f"{tables} + n", f"{hands} + n"
    address = f"CAST({chat('id')} AS TEXT)"
    key = f"replace(key, address, {address})"
    theirs = f"chat_id <= {models}"
    copy_rows(db, "chats", count, f"id <= {models}", id=chat("id"), key=key, address=address)
    copy_rows(db, "tables", count, "id = 1", id=table, document=_numbered(table))
    copy_rows(db, "members", count, "table_id = 1", chat_id=chat("chat_id"), table_id=table)
    copy_rows(db, "hands", count, "table_id = 1", id=hand, table_id=table)
    copy_rows(db, "chat_hands", count, theirs, chat_id=chat("chat_id"), hand_id=hand)
    copy_rows(db, "totals", count, theirs, chat_id=chat("chat_id"), player=chat("player"))
    copy_rows(db, "ratings", count, theirs, chat_id=chat("chat_id"), person=chat("person"))
    copy_rows(db, "figures", count, f"person <= {models}", person=chat("person"))


def _copy_the_past_table(db, count):
    """Table 2, with its hands, in its own group."""
    table = f"{_last_id(db, 'tables')} + n"
    hand = f"{{}} + {_last_id(db, 'hands')} + n * {HANDS_A_TABLE}".format
    its_hands = f"hand_id BETWEEN 2 AND {HANDS_A_TABLE + 1}"
    copy_rows(db, "tables", count, "id = 2", id=table, document=_numbered(table))
    copy_rows(db, "members", count, "table_id = 2", table_id=table)
    copy_rows(db, "hands", count, "table_id = 2", id=hand("id"), table_id=table)
    copy_rows(db, "chat_hands", count, its_hands, hand_id=hand("hand_id"))


def _numbered(table):
    return f"json_set(document, '$.id', {table})"


def _last_id(db, table):
    return db.execute(f"SELECT max(id) FROM {table}").fetchone()[0]
