"""A tour of every `paizhuo` command, each as a process of its own, on a copy of the database."""

import asyncio
import pkgutil
import resource
import shutil
import sqlite3
from contextlib import closing, contextmanager
from tempfile import TemporaryDirectory

from adapters.cli import commands
from tests.support import launching
from tests.support.process import PAIZHUO, HostProcess
from tests.support.telegram import TelegramStandIn

TITLE = "The command line"
EXPECTED = {f"paizhuo {module.name}" for module in pkgutil.iter_modules(commands.__path__)}
_PAPER_HAND = "123b 456t 789t 456w 999b 55t (777w) [RRRR]"


class Tour:
    """Each cost is of the whole process, with Python's start."""

    def __init__(self, scene):
        self.scene, self.costs = scene, {}

    async def run(self):
        with TemporaryDirectory() as folder:
            shutil.copy(self.scene.world.url.removeprefix("sqlite:///"), f"{folder}/paizhuo.db")
            async with TelegramStandIn() as server:
                self.host = HostProcess(folder, server, DAILY_BACKUPS="off")
                self.host.write_settings()
                for part in (
                    self._games,
                    self._terminal,
                    self._data,
                    self._steering,
                    self._hosting,
                ):
                    await part()
        return self.costs

    async def _games(self):
        records = await self.time("export", "--table", "2", name="export --table")
        await self.time("replay", "-", typed=records)
        await self.time("verify", "-", typed=records)
        await self.time("score", _PAPER_HAND, "--flips", "2w 3w", "--win", "2b")
        await self.time("simulate", "wind", "--hands", "100")
        await self.time("check", "shuiyu", "--rounds", "1")

    async def _terminal(self):
        await self.time("play", "shuiyu", "hands=1", typed="1\n" * 20)
        await self.time("learn", "shuiyu")
        await self.time("pad", "Mei", "Jon", "Ada")

    async def _data(self):
        await self.time("export")
        await self.time("backup", "copy.db")
        await self.time("restore", "--replace", "copy.db")
        await self.time("transfer", f"sqlite:///{self.host.folder}/moved.db")

    async def _steering(self):
        for command in ("tables", "chats"):
            await self.time(command)
        await self.time("tables", "--closed", name="tables --closed")
        table = self.scene.open_table
        with closing(sqlite3.connect(self.host.folder / "paizhuo.db")) as db, db:
            db.execute("UPDATE tables SET status = 'aside' WHERE id = ?", (table,))
        for command in ("retry", "close"):
            await self.time(command, str(table))
        group, jon = (f"discord:{room.place.chat}" for room in (self.scene.group, self.scene.jon))
        for command in ("block", "unblock", "allow"):
            await self.time(command, group)
        await self.time("disallow", "--all")
        await self.time("erase", jon, "--yes")

    async def _hosting(self):
        await self.time("init", typed="\n" * 5)
        await self.time("doctor")
        with self._timing("run"):
            async with self.host:
                assert await self.host.stop() == 0, self.host.log
        await self.host.servers[0].drop_connections()
        async with self.host:
            await self.time("status")
            await self.time("drain", "--no-wait")

    async def time(self, *words, typed="", name=""):
        place = {"cwd": self.host.folder, "env": self.host.environment, "typed": typed.encode()}
        with self._timing(name or words[0]):
            done = await asyncio.to_thread(launching.run, (PAIZHUO, *words), **place)
        assert done.returncode == 0, f"{words[0]}: {done.stdout[-2000:]}{done.stderr}"
        return done.stdout

    @contextmanager
    def _timing(self, name):
        before = children_cpu()
        yield
        self.costs[f"paizhuo {name}"] = (children_cpu() - before) * 1000


def children_cpu():
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
