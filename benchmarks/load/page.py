"""The same tables and people, each table in its group, with everybody on the table page."""

import asyncio
import gc
import itertools
import time
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from benchmarks.load import run as chat_run
from benchmarks.load.figures import percentiles, share
from benchmarks.load.tables import LONGEST_CLAIM, SEATS, THINK_SECONDS, new_table
from tests.support.discord import DiscordStandIn
from tests.support.page import SocketPage
from tests.support.postgres import free_port, fresh_database, throwaway_cluster
from tests.support.process import HostProcess

SHOWN_SECONDS = 0.25
_URL = "https://table.invalid"


@dataclass
class Log:
    moves: list = field(default_factory=list)  # when, who, and the sight that it brought, if any
    lone_moves: list = field(default_factory=list)
    refused: int = 0
    timed_out: int = 0


class Player(SocketPage):
    """Thinks, and makes a random move. It keeps only when each sight of the table first came."""

    def __init__(self, link, number, log, seed, **more):
        address = f"10.{number >> 16}.{number >> 8 & 255}.{number & 255}"
        super().__init__(link, headers={"X-Forwarded-For": address}, **more)
        self.log, self.dice, self.on_frame = log, Random(f"{seed} {number}"), self._look
        self.others, self.sights, self.tasks = [], [], set()
        self._serial, self._answer = 0, None

    @property
    def sight(self):
        return self.screen.get("deal"), self.screen.get("events", 0)

    def first_saw(self, sight):
        deal, events = sight
        return next((at for (d, n), at in self.sights if d == deal and n >= events), None)

    def _look(self, frame):
        self.received.clear()
        if self.sights:
            self.frames.clear()
        if frame["type"] == "done" and self._answer:
            self._answer.set_result((frame, self.sight))
        elif frame["type"] == "table" and frame["phase"] != "lobby":
            self.sights.append((self.sight, time.monotonic()))
            if self.turn and self.turn["serial"] > self._serial:
                self._serial = self.turn["serial"]
                self.tasks.add(task := asyncio.create_task(self._decide(self._serial, self.moves)))
                task.add_done_callback(self.tasks.discard)

    async def _decide(self, serial, moves):
        seconds, is_claim = self.dice.uniform(*THINK_SECONDS), self.turn.get("length") == 12
        await asyncio.sleep(min(seconds, LONGEST_CLAIM) if is_claim else seconds)
        at, before = time.monotonic(), self.sight
        if not self.turn or self.turn["serial"] != serial:
            self.log.timed_out += len(moves) > 1
            self.log.lone_moves += [at] * (len(moves) == 1)
            return
        self._answer = answer = asyncio.get_running_loop().create_future()
        await self.send(type="act", id=f"{at}", data=self.dice.choice(self.moves))
        done, after = await answer
        if done.get("is_refused"):
            self.log.refused += 1
        else:
            self.log.moves.append((at, self, after if after != before else None))


async def run(count, seconds, seed, workers):
    async with AsyncExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory(prefix="paizhuo-load-")))
        switches = {"flood_limits": False, "check_spec": False, "keep_history": False}
        server = await stack.enter_async_context(DiscordStandIn(shard_count=workers, **switches))
        hosts = _workers(stack, folder, server, workers)
        for host in hosts:
            stack.push_async_callback(host.kill)
            await host.start()
        await _every_shard(server)
        games = itertools.islice(itertools.cycle(SEATS), count)
        tables = [new_table(server, game, number) for number, game in enumerate(games)]
        await chat_run.fill_lobbies(server, tables)
        links = [[await _link(table, user) for user in table.users] for table in tables]
        await chat_run.restart_with_limits(server, *hosts)
        await _every_shard(server)
        log, numbers = Log(), itertools.count()
        roots = itertools.cycle(f"http://127.0.0.1:{h.settings['WEB_LISTEN']}" for h in hosts)
        seated = [
            [Player(link, next(numbers), log, seed, via=next(roots)) for link in table]
            for table in links
        ]
        for players in seated:
            for player in players:
                player.others = [other for other in players if other is not player]
                await stack.enter_async_context(player)
        figures = await _play(server, hosts, seated, log, seconds)
        assert all(host.running and "Traceback" not in host.log for host in hosts)
        return figures


async def _every_shard(server):
    await server.until(lambda: len(server.gateway.shards) == server.shard_count, 120)


def _workers(stack, folder, server, count):
    shared = {"WEB_URL": _URL}
    if count > 1:
        database = stack.enter_context(fresh_database(stack.enter_context(throwaway_cluster())))
        shared |= {"database": database, "DISCORD_SHARD_COUNT": count}
    return [
        HostProcess(
            folder / str(shard),
            server,
            WEB_LISTEN=free_port(),
            DISCORD_SHARD_IDS=shard if count > 1 else None,
            **shared,
        )
        for shard in range(count)
    ]


async def _link(table, user):
    reply = await user.press(table.group.find(button="Open the table"), "Open the table")
    return reply.messages[0].button("Open the table").url


async def _play(server, hosts, seated, log, seconds):
    players = list(itertools.chain(*seated))
    gc.freeze()  # a pause of the players' own would count as the host's
    try:
        for first, *_others in seated:
            await first.send(type="act", id="deal", data=first.control("Deal")["data"])
            await asyncio.sleep(chat_run.LONGEST_STAGGER / max(len(seated), 150))
        await asyncio.sleep(chat_run.WARM_UP)
        start = chat_run.counters(server, *hosts)
        await asyncio.sleep(seconds)
        end = chat_run.counters(server, *hosts)
        await asyncio.sleep(3)
    finally:
        for task in [task for player in players for task in player.tasks]:
            task.cancel()
    return _figures(log, start, end) | {
        "Pages, and those connected": f"{len(players)}, {sum(p.is_connected for p in players)}",
        "Most memory of each worker": ", ".join(f"{_peak_megabytes(h):.0f} MB" for h in hosts),
    }


def _figures(log, start, end):
    made = [move for move in log.moves if start.at <= move[0] < end.at]
    moves = len(made) + sum(start.at <= at < end.at for at in log.lone_moves)
    waits = sorted(
        max((other.first_saw(sight) or float("inf")) - at for other in player.others)
        for at, player, sight in made
        if sight
    )
    calls = end.calls - start.calls
    kinds = ", ".join(f"{kind} {count / moves:.2f}" for kind, count in calls.most_common())
    return {
        "Moves a second": f"{moves / (end.at - start.at):.1f}",
        "Move to the last other seat: median, 95th, 99th percentile": (
            percentiles(waits, 0.5, 0.95, 0.99)
        ),
        f"Shown within {SHOWN_SECONDS} s": (
            f"{share(sum(wait <= SHOWN_SECONDS for wait in waits), len(waits))} of {len(waits)}"
        ),
        "Rationed calls a move": f"{calls.total() / moves:.2f} ({kinds})",
        "Turns missed, and moves refused": f"{log.timed_out}, {log.refused}",
        "The bot's CPU a move": f"{1000 * (end.host_cpu - start.host_cpu) / moves:.1f} ms",
        "The benchmark's own": f"{1000 * (end.own_cpu - start.own_cpu) / moves:.1f} ms",
    }


def _peak_megabytes(host):
    """Known on Linux only."""
    status = Path(f"/proc/{host.process.pid}/status")
    if not status.exists():
        return float("nan")
    return int(status.read_text().partition("VmHWM:")[2].split()[0]) / 1024
