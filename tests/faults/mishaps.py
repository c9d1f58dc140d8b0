"""Everything that the run does to the host."""

import asyncio
import itertools
import math
import sqlite3
import sys
import time
from collections import Counter
from contextlib import AsyncExitStack, closing, suppress

import psycopg

from tests.faults.evidence import Period
from tests.support.standin import CALL_FAULTS, OUTAGES

_CLOCK_OFFSETS = (0, 90, -90, 3600, -3600, 86_400, -86_400)
_OUTAGE_SECONDS = (14, 20)  # time to be noticed, and then more than a turn
_HOLD_UP_SECONDS = 8  # more than a turn


class Mishaps:
    def __init__(self, workers, discord, telegram, outages, dice):
        self.workers, self.discord, self.telegram, self.dice = workers, discord, telegram, dice
        self.counts = Counter()
        self.deaths = []  # workers that ended without being killed
        self._url = workers[0].database
        self._clock = 0
        self._injected = []
        self._outages = outages
        reaches = ([discord, telegram], [discord], [telegram])
        self._next_outages = zip(itertools.cycle(OUTAGES), itertools.cycle(reaches))
        self._set_machine()
        self._set_limits(False)

    @property
    def _is_sqlite(self):
        return self._url.startswith("sqlite")

    async def start(self, worker):
        """Returns once this worker, whatever the others do, serves both platforms."""
        listens = "setWebhook" if "TELEGRAM_WEBHOOK_URL" in worker.settings else "getUpdates"
        polls, logins = self.telegram.calls[listens], self.discord.calls["identify"]

        def serves():
            is_new = (
                self.telegram.calls[listens] > polls and self.discord.calls["identify"] > logins
            )
            return not worker.running or (is_new and self.discord.connected)

        await worker.start()
        await self.telegram.until(serves, 120)
        assert worker.running, worker.log[-4000:]

    async def strike(self, kills, burst, refusals):
        """Rounds of a refusal and one larger mishap. Each ends with a `burst` of kills."""
        larger = [self._outage, self._hold_up, self._drop_connections]
        larger += [self._lock, self._fill_disk, self._jump_clock]
        weather = asyncio.gather(*map(self._spoil_calls, (self.discord, self.telegram)))
        for number, first in enumerate(range(0, kills, burst)):
            async with refusals.one_more():
                await larger[number % len(larger)]()
                for life in range(first, min(first + burst, kills)):
                    await asyncio.sleep(self.dice.uniform(0.3, 1.5))
                    # Three rounds in seven, so that each mishap meets both. The hands end without.
                    self._set_limits(number % 7 < 3 and life < kills - len(self.workers))
                    await self._kill_and_start(self.workers[life % len(self.workers)])
                    if life % 50 == 49:
                        print(f"{life + 1} of {kills} kills", file=sys.stderr)
                await asyncio.sleep(self.dice.uniform(0.8, 1.5))
        weather.cancel()
        with suppress(asyncio.CancelledError):
            await weather
        for fault, planned in self._injected:
            self.counts[fault.kind] += planned - fault.times

    async def _kill_and_start(self, worker):
        if not worker.running:
            self.deaths.append(worker.log[-2000:])
        await self._kill(worker)
        if self.dice.random() < 0.05:
            await worker.start()
            await asyncio.sleep(self.dice.uniform(0, 0.5))
            await self._kill(worker)
            self.counts["kill while starting"] += 1
        if len(self.workers) > 1 and self.dice.random() < 0.1:
            await asyncio.sleep(10)  # the other worker is left to take over
        await self.start(worker)

    async def _kill(self, worker):
        await worker.kill()
        self.counts["kill"] += 1
        if len(self.workers) == 1:
            await self.telegram.drop_connections()

    async def _spoil_calls(self, server):
        """By the count of calls, so that a slow machine gets no worse weather than a fast one."""
        for kind in itertools.cycle((*CALL_FAULTS, "repeat")):
            due = server.calls.total() + self.dice.randint(4, 16)
            await server.until(lambda due=due: server.calls.total() >= due, math.inf)
            times = self.dice.randint(1, 2)
            self._injected.append((server.inject(kind, times=times), times))
            if kind == "repeat" and not server.hold_back:
                server.hold_back = self.dice.uniform(0.2, 2)
                self.counts["reorder"] += 1

    async def _outage(self):
        kind, servers = next(self._next_outages)
        self.counts[f"outage: {kind}"] += 1
        start = time.time()
        async with AsyncExitStack() as stack:
            for server in servers:
                await stack.enter_async_context(server.down(kind))
            await asyncio.sleep(self.dice.uniform(*_OUTAGE_SECONDS))
        self._outages += [Period(server.name, start, time.time()) for server in servers]
        for server in servers:
            # A webhook stays set through an outage, so no worker has to come back for it.
            if not (server is self.telegram and server.updates.webhook):
                await server.until(lambda server=server: server.connected)
        await asyncio.sleep(self.dice.uniform(0, 7))  # for what fell due meanwhile

    async def _hold_up(self):
        """The next prompt of every other player waits in our queue."""
        self.counts["held-up prompts"] += 1
        faults = [
            server.inject("slow_down", call=call, chat=user.dm, seconds=_HOLD_UP_SECONDS)
            for server in (self.discord, self.telegram)
            for user in server.users[::2]
            for call in ("send", "edit")
        ]
        await asyncio.sleep(_HOLD_UP_SECONDS + 2)
        for fault in faults:
            fault.seconds = 0.2

    def _set_limits(self, is_on):
        """The platforms' flood limits, and the host's own pacing."""
        self.counts["life under the limits"] += is_on
        self.discord.flood_limits = self.telegram.flood_limits = self.telegram.overall_limit = is_on
        for worker in self.workers:
            worker.set_pacing(is_on)

    async def _drop_connections(self):
        self.counts["dropped connections"] += 1
        await self.discord.gateway.drop(resumable=self.dice.random() < 0.7)
        if len(self.workers) == 1:
            await self.telegram.drop_connections()
        else:
            await self._sql(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity "
                "WHERE datname = current_database() AND pid <> pg_backend_pid()"
            )
        await asyncio.sleep(self.dice.uniform(0, 3))

    async def _lock(self):
        self.counts["locked database"] += 1
        seconds = self.dice.uniform(0.5, 3.5)  # the host waits 2 s for a lock
        if not self._is_sqlite:
            await self._sql(f"BEGIN; LOCK TABLE tables; SELECT pg_sleep({seconds}); COMMIT")
            return
        path = self._url.removeprefix("sqlite:///")
        with closing(sqlite3.connect(path, timeout=60, check_same_thread=False)) as holder:
            await asyncio.to_thread(holder.execute, "BEGIN IMMEDIATE")
            await asyncio.sleep(seconds)

    async def _fill_disk(self):
        self.counts["full database"] += 1
        for is_full in (True, False):
            if self._is_sqlite:
                self._set_machine(disk_full=is_full)
            else:
                await self._sql(f"SELECT setval('disk_full', {int(is_full)})")
            await asyncio.sleep(self.dice.uniform(0.5, 2) if is_full else 0)

    async def _jump_clock(self):
        self.counts["clock jump"] += 1
        self._clock = self.dice.choice([o for o in _CLOCK_OFFSETS if o != self._clock])
        self._set_machine()

    def _set_machine(self, *, disk_full=False):
        for worker in self.workers:
            worker.set_machine(self._clock, disk_full)

    async def _sql(self, statements):
        async with await psycopg.AsyncConnection.connect(self._url, autocommit=True) as connection:
            await connection.execute(statements)
