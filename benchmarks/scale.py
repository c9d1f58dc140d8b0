"""How the host's costs grow: many open tables, a long ledger, and a soak.

    python -m benchmarks.scale [tables] [ledger] [soak]

Costs are CPU time of the host on SQLite, with a platform that sends nothing.
"""

import asyncio
import gc
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from contextlib import asynccontextmanager
from pathlib import Path
from random import Random

from benchmarks.scale_data import Players, clone_hands, clone_tables
from bot.config.policy import Policy
from bot.host import Host
from bot.store.database import Database
from tests.support.process import PAIZHUO, HostProcess
from tests.support.telegram import TelegramStandIn

ROUNDS = 5
IDLE_MILLISECONDS = 50  # of CPU in a second


@asynccontextmanager
async def hosting(path):
    database, platform = Database(f"sqlite:///{path}"), Players()
    database.migrate()
    async with Host(database, [platform], Policy(pacing=False)) as host:
        await platform.serve(host)
        yield platform
    database.close()


def resident_megabytes(pid, field="VmRSS"):
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return next(int(line.split()[1]) for line in lines if line.startswith(field)) / 1024


async def cpu_milliseconds(action, times):
    started = time.process_time()
    for _ in range(times):
        await action()
    return (time.process_time() - started) * 1000 / times


async def side_by_side(actions, times):
    """The median cost of each action. They take turns, so that a busy machine hits all alike."""
    # A host's daily housekeeping starts with it, and would be counted as the first rounds' cost.
    while await cpu_milliseconds(lambda: asyncio.sleep(1), 1) > IDLE_MILLISECONDS:
        pass
    rounds = [[await cpu_milliseconds(a, times) for a in actions] for _ in range(ROUNDS)]
    return [statistics.median(costs) for costs in zip(*rounds, strict=True)]


async def many_tables(folder):
    paths = {count: folder / f"{count}.db" for count in (1000, 100_000)}
    openings = {}
    for count, path in paths.items():
        async with hosting(path) as platform:
            await platform.open_table(1, "wind daily", people=2)
        openings[count] = clone_tables(path, count)

    def mover(platform, count):
        untouched = Random(1).sample(range(1, count + 1), 1000)
        return lambda: platform.lead_at(untouched.pop(), openings[count])

    async with hosting(paths[1000]) as few, hosting(paths[100_000]) as many:
        small, large = await side_by_side([mover(few, 1000), mover(many, 100_000)], 150)
    print(f"a move among 1,000 open slow tables: {small:.2f} ms")
    print(f"a move among 100,000: {large:.2f} ms, {large / small:.2f} times as much")

    async with TelegramStandIn() as server:
        user, started = server.user("Mei"), time.perf_counter()
        async with HostProcess(folder, server, database=f"sqlite:///{paths[100_000]}") as process:
            await user.command(user.dm, "/play wind friends")
            await server.until(lambda: user.inbox)
            seconds = time.perf_counter() - started
            print(f"from starting `paizhuo run` to its first lobby: {seconds:.1f} s")
            for line in ("/addbot", "/deal"):
                await user.command(user.dm, line)
            await asyncio.sleep(10)
            print(f"peak memory: {resident_megabytes(process.process.pid, 'VmHWM'):.0f} MB")


async def long_ledger(folder):
    paths = {count: folder / f"ledger-{count}.db" for count in (10_000, 1_000_000)}
    for count, path in paths.items():
        async with hosting(path) as platform:
            await platform.open_table(1, "wind hands=1", people=4)
            while platform.prompts:
                await platform.press_all()
        clone_hands(path, count)
    async with hosting(paths[10_000]) as short, hosting(paths[1_000_000]) as long:
        small, large = await side_by_side([short.ask_scores, long.ask_scores], 40)
    print(f"/scores after 10,000 hands in one chat and one night: {small:.2f} ms")
    print(f"/scores after 1,000,000: {large:.2f} ms, {large / small:.2f} times as much")
    for count, path in paths.items():
        lines, peak = await asyncio.to_thread(export, path)
        assert lines == count
        print(f"export of {count:,} hands: peak memory {peak:.0f} MB")


def export(path):
    environment = os.environ | {"DATABASE_URL": f"sqlite:///{path}"}
    command, lines, peak = [PAIZHUO, "export"], 0, 0
    with subprocess.Popen(command, stdout=subprocess.PIPE, env=environment, cwd=path.parent) as run:
        for lines, line in enumerate(run.stdout, 1):
            if lines % 5000 == 1:
                assert json.loads(line)["result"]
                peak = max(peak, resident_megabytes(run.pid, "VmHWM"))
    return lines, peak


async def soak(folder):
    async with hosting(folder / "soak.db") as platform:
        for number in range(1, 61):
            game = ("shuiyu", "wind", "changpai")[number % 3]
            await platform.open_table(number, f"{game} endless", people=3)
        readings = []
        for _ in range(10):
            goal = platform.moves + 10_000
            async with asyncio.timeout(600):  # or tables that had stopped would hang the run
                while platform.moves < goal:
                    await platform.press_all()
            gc.collect()
            readings.append(f"{resident_megabytes(os.getpid()):.0f}")
    print(f"memory after each 10,000 of 100,000 moves at 60 tables, in MB: {' '.join(readings)}")


async def main(wanted):
    parts = {"soak": soak, "tables": many_tables, "ledger": long_ledger}
    for name in wanted or parts:
        with tempfile.TemporaryDirectory() as folder:
            await parts[name](Path(folder))


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1:]))
