"""How long the operator's commands take among 100,000 tables, beside a running host.

    python -m benchmarks.operating [sqlite] [postgresql]

Times are of the whole process, with Python's start.
"""

import asyncio
import statistics
import sys
import tempfile
import time
from contextlib import ExitStack, closing
from pathlib import Path

from benchmarks.commands.cli import children_cpu
from benchmarks.scale import ROUNDS, hosting
from benchmarks.scale_data import clone_tables
from bot.store.database import Database
from bot.store.transfer import copy_database
from tests.support.postgres import fresh_database, throwaway_cluster
from tests.support.process import HostProcess
from tests.support.telegram import TelegramStandIn

TABLES = 100_000
COMMANDS = ["status", "tables", "tables --json", "chats", "chats --json", "chats g99999"]


async def measure(folder, url):
    async with (
        TelegramStandIn() as server,
        HostProcess(folder, server, database=url, DAILY_BACKUPS=0) as host,
    ):
        for command in COMMANDS:
            wall, cpu = zip(*[await timed(host, command) for _ in range(ROUNDS)], strict=True)
            print(
                f"{url.partition(':')[0]}, {command}: median {statistics.median(wall):.2f} s, "
                f"longest {max(wall):.2f} s, CPU {statistics.median(cpu):.2f} s"
            )


async def timed(host, command):
    started, before = time.perf_counter(), children_cpu()
    status, printed, errors = await host.cli(*command.split())
    assert status == 0, printed + errors
    return time.perf_counter() - started, children_cpu() - before


async def main(wanted):
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        path = folder / "many.db"
        async with hosting(path) as platform:
            await platform.open_table(1, "wind daily", people=2)
        clone_tables(path, TABLES)
        if "postgresql" in wanted:
            url = stack.enter_context(fresh_database(stack.enter_context(throwaway_cluster())))
            with closing(Database(f"sqlite:///{path}")) as source, closing(Database(url)) as target:
                copy_database(source, target)
            await measure(folder, url)
        if "sqlite" in wanted:
            await measure(folder, f"sqlite:///{path}")


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:] or ["sqlite", "postgresql"]))
