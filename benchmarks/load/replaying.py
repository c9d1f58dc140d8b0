"""The recorded players, making the same presses on the bare bot."""

import asyncio
import time
from collections import defaultdict

from tests.support.standin import Button


class Replayer:
    """Each press waits for the message that it was made on, and for the same time to think."""

    def __init__(self, server, tables):
        self.server, self.tables = server, tables
        self.shown = defaultdict(list)  # by chat: (message, when) for each send and edit
        self.news = {chat.id: asyncio.Event() for table in tables for chat in table.chats}
        self.delays = []
        server.watchers.append(self._see)

    async def play(self):
        self.started = time.monotonic()
        async with asyncio.TaskGroup() as self._tasks:
            for number, table in enumerate(self.tables):
                self._tasks.create_task(self._play(number, table))
        self.server.watchers.remove(self._see)

    async def _play(self, number, table):
        users = {user.id: user for user in table.users}
        for position, step in enumerate(table.tape[1:], 1):
            while len(self.shown[step.chat]) < step.after:
                self.news[step.chat].clear()
                await self.news[step.chat].wait()
            message, when = self.shown[step.chat][step.after - 1]
            await asyncio.sleep(max(when, self.started) + step.think - time.monotonic())
            press = users[step.user].press(message, Button("", f"{number}:{position}"))
            self._tasks.create_task(self._time(press))

    async def _time(self, press):
        reply = await press
        self.delays.append(reply.seconds if reply.acknowledged else float("inf"))

    def _see(self, message):
        if not message.only_for:
            self.shown[message.chat.id].append((message, time.monotonic()))
            self.news[message.chat.id].set()
