"""Players for `benchmarks.scale`, and large databases grown from one real table or hand."""

import asyncio
import itertools
import secrets
import sqlite3
from contextlib import closing
from random import Random

from bot.chat import Actor, Command, Place, Platform, Press, Traits
from bot.tables.model import Table


class Players(Platform):
    """A platform that keeps nothing but each person's latest move buttons."""

    name = "bench"
    traits = Traits(4096, 1024, 12, 8, answers_directly=True, user_opens_private_chat=False)

    def __init__(self):
        self.prompts, self.moves = {}, 0
        self._dice, self._ids = Random(1), itertools.count()

    async def serve(self, host):
        self._host = host
        await host.connected(self.name)

    async def close(self):
        pass

    async def send(self, place, message, key):
        await self.edit(place, "", message)
        return str(next(self._ids))

    async def edit(self, place, message_id, message):
        moves = [b.data for row in message.buttons for b in row if b.data.startswith("move|")]
        if moves:
            self.prompts[place.chat] = moves

    async def delete(self, place, *message_ids):
        pass

    async def open_table(self, number, line, people):
        group, users = Place(self.name, f"g{number}"), [f"u{number}.{n}" for n in range(people)]
        for user in users:
            await self._say(self._private(user), user, "settings", "pictures=off")
        await self._say(group, users[0], "settings", "pictures=off")
        await self._say(group, users[0], "play", line)
        for user in users[1:]:
            await self._say(group, user, "join")
        await self._say(group, users[0], "deal")

    async def lead_at(self, number, move):
        """The first move at a table made by `clone_tables`, with all that is sent for it."""
        user = f"u{number}.0"
        await self._say(self._private(user), user, "move", move)

    async def ask_scores(self):
        await self._say(Place(self.name, "g1"), "u1.0", "scores")

    async def press_all(self):
        await asyncio.gather(*map(self._press, list(self.prompts)))
        await self._host.settled()

    async def _press(self, user):
        data = self._dice.choice(self.prompts.pop(user))
        fields = {"place": self._private(user), "data": data, "message": ""}
        answer = await self._host.handle(Press(**self._from(user), **fields))
        self.moves += not answer.refused

    async def _say(self, place, user, name, text=""):
        answer = await self._host.handle(
            Command(**self._from(user), place=place, name=name, text=text)
        )
        assert not answer.refused, answer
        await self._host.settled()

    def _from(self, user):
        return {"id": secrets.token_hex(8), "actor": Actor(user, "Player")}

    def _private(self, user):
        return Place(self.name, user, private=True)


def clone_tables(path, count):
    """Copy table 1 with its chats, each for people of its own. Returns the move that opens it."""
    with closing(sqlite3.connect(path)) as db, db:
        [(document,)] = db.execute("SELECT document FROM tables")
        [(chats,)] = db.execute("SELECT max(id) FROM chats")
        db.create_function("shifted", 3, _shifted)
        shift = f"(n - 1) * {chats}"
        renamed = "replace(replace({0}, 'u1.', 'u' || n || '.'), 'g1', 'g' || n)".format
        copy_rows(
            db, "chats", count, id=f"id + {shift}", key=renamed("key"), address=renamed("address")
        )
        copy_rows(db, "members", count, chat_id=f"chat_id + {shift}", table_id="n")
        copy_rows(db, "posted", count, chat_id=f"chat_id + {shift}", slot="n || substr(slot, 2)")
        copy_rows(db, "tables", count, id="n", document=f"shifted(document, n, {shift})")
    return f"play {Table.load(document).hand.hands[0][0]}"


def clone_hands(path, count):
    """Repeat the one stored hand at its table, and multiply the ledger to match."""
    with closing(sqlite3.connect(path)) as db, db:
        copy_rows(db, "hands", count, id="n", number="n")
        copy_rows(db, "chat_hands", count, hand_id="n")
        db.execute("UPDATE totals SET amount = amount * ?, hands = ?", (count, count))


def copy_rows(db, table, count, where="true", **changed):
    """Add copies 2 to `count` of these rows. The expressions for changed columns may use `n`."""
    columns = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
    db.execute(
        f"""WITH RECURSIVE copy(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM copy LIMIT {count - 1})
        INSERT INTO {table} SELECT {", ".join(changed.get(name, name) for name in columns)}
        FROM copy, {table} WHERE {where}"""
    )


def _shifted(document, number, shift):
    table = Table.load(document)
    table.id, table.shown = number, {}
    table.opener += shift
    table.hand.players = [player + shift for player in table.hand.players]
    for item in (*table.seats, *table.hand.turns):
        item.player += shift
    for item in (*table.seats, *table.venues):
        item.chat += shift
    return table.dump()
