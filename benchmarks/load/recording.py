"""Tables of people who press random buttons, with every call of the host's put on tape."""

import asyncio
import time
from random import Random

from benchmarks.load.tape import Call, Step
from tests.support.players import Players, open_table, prompt_for

SEATS = {"shuiyu": 4, "wind": 3, "changpai": 3}


class Table:
    def __init__(self, server, game, number):
        self.game = game
        self.group = server.group(f"Group {number}")
        self.users = [server.user(name) for name in ("Mei", "Jon", "Ada", "Li")[: SEATS[game]]]
        self.chats = [self.group, *(user.dm for user in self.users)]
        self.tape = [Step()]


class Recorder(Players):
    """`think()` gives the seconds that a player takes. Presses stop when `stop_at` has passed."""

    def __init__(self, server, tables, think):
        super().__init__(server, [user for table in tables for user in table.users])
        self.tables, self.think, self.dice = tables, think, Random(0)
        self.table_of = {chat: table for table in tables for chat in table.chats}
        self.shown = dict.fromkeys(self.table_of, 0)
        self.latest = {}  # by message: its place among its chat's sends and edits
        self.files = {}
        self.delays = []
        self.stop_at = float("inf")
        server.watchers.append(self.record_showing)
        server.removal_watchers.append(self.record_removal)

    async def deal(self, options, pictures):
        few_at_once = asyncio.Semaphore(20)

        async def deal(table):
            async with few_at_once:
                if not pictures:
                    for chat in table.chats:
                        await (chat.owner or table.users[0]).command(chat, "/settings pictures=off")
                line = f"/play {table.game} turn=10m {options}".strip()
                await open_table(self.server, table.group, table.users, line)
                await self.server.until(lambda: any(map(prompt_for, table.users)), 300)

        await asyncio.gather(*map(deal, self.tables))

    def decide(self, user, message, button):
        # Not a coroutine function: the message may have been edited again by the time one runs.
        step = Step(user.id, message.chat.id, self.latest[message], self.think(self.dice))
        return self._press(step, user, message, button)

    async def _press(self, step, user, message, button):
        if time.monotonic() + step.think > self.stop_at:
            return
        await asyncio.sleep(step.think)
        self.table_of[message.chat].tape.append(step)
        reply = await user.press(message, button)
        step.toast = reply.text
        self.delays.append(reply.seconds if reply.acknowledged else float("inf"))

    def record_showing(self, message):
        if message.only_for or message.chat not in self.table_of:
            return
        self.shown[message.chat] += 1
        self.latest[message] = self.shown[message.chat]
        file, before = message.attachment, self.files.get(message)
        self.files[message] = file
        call = Call(
            "edit" if message.edits else "send",
            message.chat.id,
            message.id,
            message.raw.get("content") or message.text,
            tuple(tuple((button.label, button.data) for button in row) for row in message.rows),
            tuple(file) if file and file is not before else None,
            file is not None,
        )
        self.table_of[message.chat].tape[-1].calls.append(call)

    def record_removal(self, message):
        if message in self.latest:
            call = Call("delete", message.chat.id, message.id)
            self.table_of[message.chat].tape[-1].calls.append(call)

    def stop_recording(self):
        self.server.watchers.remove(self.record_showing)
        self.server.removal_watchers.remove(self.record_removal)
