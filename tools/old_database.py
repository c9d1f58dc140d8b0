"""Dumps a database in mid-play, for later versions to open: `python -m tools.old_database`.

Run it once for each new schema, and keep the older dumps as they are. Beside the dump goes what
the chats showed at that moment, so that the test can press the same buttons.
"""

import asyncio
import itertools
import json
import sqlite3
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.chat import World
from tests.support.shared import ROOT

FOLDER = ROOT / "tests" / "operator" / "old_databases"
TABLES = ("shuiyu turn=10m unit=stars", "wind turn=1d", "changpai turn=12h")


async def play_into_the_second_hand(world, line):
    """Two people on different platforms, and a computer."""
    group, mei = await world.table(line, ["Mei"], computers=1, deal=False)
    [(table,)] = world.sql("SELECT max(id) FROM tables")
    jon = await world.user("阿强", world.open, "zh-CN")
    await jon.say(jon, "/settings zone=Asia/Shanghai")
    await mei.say(group, "/invite")
    [(code,)] = world.sql("SELECT code FROM invites WHERE table_id = :table", table=table)
    await jon.say(jon, f"/join {code}")
    await mei.say(group, "/deal")

    def is_under_way():
        finished = world.sql("SELECT 1 FROM hands WHERE table_id = :table", table=table)
        hand = world.stored(table).hand
        return finished and hand and len(hand.moves) >= 2 and (mei.prompts or jon.prompts)

    await world.play([mei, jon], is_under_way)
    return [mei, jon]


async def make(file):
    async with World(f"sqlite:///{file}", pacing=False) as world:
        # Far from the ids of a test run, whose events would otherwise count as repeats.
        world.hidden.new_id = world.open.new_id = map(str, itertools.count(10**12)).__next__
        people = [user for line in TABLES for user in await play_into_the_second_hand(world, line)]
        [(schema,)] = world.sql("SELECT version_num FROM alembic_version")
    messages = [
        {"id": shown.id, "place": shown.place, "buttons": shown.message.buttons}
        for shown in (*world.hidden.shown, *world.open.shown)
        if not (shown.deleted or shown.ephemeral)
    ]
    return schema, {"people": [[user.place, user.actor] for user in people], "messages": messages}


def main():
    with TemporaryDirectory() as folder:
        file = Path(folder, "paizhuo.db")
        schema, chats = asyncio.run(make(file))
        with closing(sqlite3.connect(file)) as database:
            dump = "\n".join(["-- Made by `python -m tools.old_database`.", *database.iterdump()])
    for suffix, text in ((".sql", dump), (".json", json.dumps(chats, ensure_ascii=False))):
        with (FOLDER / f"schema-{schema}{suffix}").open("x", encoding="utf-8") as output:
            print(text, file=output)


if __name__ == "__main__":
    main()
