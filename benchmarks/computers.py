"""How soon people are answered by a host whose tables are full of computer players.

Each table has one quick person and `strong` in the other seats, with pacing and the limits on.
"""

import argparse
import asyncio
import itertools
import json
import os
import time
from collections import Counter
from platform import python_version
from random import Random
from typing import NamedTuple

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.load.figures import percentiles
from benchmarks.load.run import STAND_INS, counters, new_stand_in, ready_to_deal, seat_people
from tests.support.players import Players
from tests.support.postgres import free_port

COMPUTERS = {"shuiyu": 7, "wind gale": 4, "changpai": 3, "doudizhu grab": 2, "dice bar": 5}
THINK_SECONDS = (1, 5)
DEALING, WARM_UP, COOL_DOWN = 10, 10, 5  # seconds


class Table(NamedTuple):
    game: str
    group: object
    users: list


class People(Players):
    """They think before each decision, and note how long they waited, by when the wait began."""

    def __init__(self, server, users, database, seed):
        super().__init__(server, users, seed=seed)
        self._database, self._dice = database, Random(seed)
        self.prompts, self.acknowledgements = {}, {}

    async def decide(self, user, message, button):
        asked_on = self._asked_on(int(button.data.split("|")[1]))
        if asked_on and asked_on not in self.prompts:
            self.prompts[asked_on] = time.time() - asked_on
            await asyncio.sleep(self._dice.uniform(*THINK_SECONDS))
        if button in message.buttons and not message.deleted:
            pressed_on = time.time()
            self.acknowledgements[pressed_on] = float("inf")
            if (reply := await user.press(message, button)).acknowledged:
                self.acknowledgements[pressed_on] = reply.seconds

    def unprompted(self):
        """The turns whose prompts have still not come, with their wait so far."""
        tables = self._database.execute("SELECT id FROM tables").fetchall()
        asked = {self._asked_on(table) for (table,) in tables} - {None, *self.prompts}
        return {asked_on: time.time() - asked_on for asked_on in asked}

    def _asked_on(self, table_id):
        """When the table's person was put on turn, if they are."""
        query = "SELECT document FROM tables WHERE id = ?"
        [(document,)] = self._database.execute(query, [table_id])
        turns = json.loads(document)["phase"].get("hand", {}).get("turns", ())
        return next((turn["asked_on"] for turn in turns if turn["player"] > 0), None)


async def seat_computers(server, table):
    lobby = await seat_people(server, table)
    for _computer in range(COMPUTERS[table.game]):
        await table.users[0].press(lobby, "Add computer")


async def run(platform, count, seconds, seed):
    async with new_stand_in(platform) as server:
        games, port = itertools.islice(itertools.cycle(COMPUTERS), count), free_port()
        tables = [Table(game, server.group("Group"), [server.user("Mei")]) for game in games]
        async with (
            ready_to_deal(server, tables, seat_computers, MONITOR_LISTEN=port) as (host, database),
            People(server, [table.users[0] for table in tables], database, seed) as people,
            asyncio.TaskGroup() as tasks,
        ):
            for table in tables:
                tasks.create_task(table.users[0].press(table.group.find(button="Deal"), "Deal"))
                await asyncio.sleep(DEALING / count)
            await asyncio.sleep(WARM_UP)
            began, before, start = time.time(), await meters(port), counters(server, host)
            await asyncio.sleep(seconds)
            ended, after, end = time.time(), await meters(port), counters(server, host)
            await asyncio.sleep(COOL_DOWN)
            prompts, acknowledgements = (
                sorted(wait for since, wait in waits.items() if began <= since < ended)
                for waits in (people.prompts | people.unprompted(), people.acknowledgements)
            )
            return figures(count, start, end, after - before, prompts, acknowledgements)


async def meters(port):
    """The host's own, by name and, for a histogram's bucket, its bound."""
    async with aiohttp.request("GET", f"http://127.0.0.1:{port}/metrics") as response:
        families = text_string_to_metric_families(await response.text())
    found = Counter()
    for sample in (sample for family in families for sample in family.samples):
        found[sample.name.removeprefix("paizhuo_"), sample.labels.get("le")] += sample.value
    return found


def figures(tables, start, end, metered, prompts, acknowledgements):
    def histogram(name):
        count = metered[f"{name}_count", None]
        mean, soon = metered[f"{name}_sum", None], metered[f"{name}_bucket", "1.0"]
        return f"{mean / count:.2f} s, {soon / count:.1%}"

    seconds, cpu = end.at - start.at, end.host_cpu - start.host_cpu
    moves = metered["moves_total", None]
    return {
        "Live tables": tables,
        "Moves a second": f"{moves / seconds:.1f}",
        "Of them, the computers'": f"{1 - len(prompts) / moves:.0%}",
        "Press to acknowledgement: median, 99th percentile": (
            percentiles(acknowledgements, 0.5, 0.99)
        ),
        "Press to its stored answer: mean, share within 1 s": histogram("event_seconds"),
        "Move to prompt: median, 95th percentile, worst": percentiles(prompts, 0.5, 0.95, 1),
        "A computer's lateness: mean, share within 1 s": histogram("computer_lag_seconds"),
        "Rationed calls a second": f"{(end.calls - start.calls).total() / seconds:.1f}",
        "CPU: of one core, and a move": f"{cpu / seconds:.0%}, {1000 * cpu / moves:.0f} ms",
    }


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.computers", description=__doc__)
    parser.add_argument("--platform", choices=STAND_INS, help="by default, each in turn")
    parser.add_argument("--tables", type=int, default=100)
    parser.add_argument("--seconds", type=float, default=40, help="of the measured window")
    parser.add_argument("--seed", type=int, default=0, help="of the people's choices and pace")
    given = parser.parse_args()
    print(f"Python {python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}\n")
    columns = {
        platform.title(): asyncio.run(run(platform, given.tables, given.seconds, given.seed))
        for platform in ([given.platform] if given.platform else STAND_INS)
    }
    print(f"| | {' | '.join(columns)} |\n|---|{'---|' * len(columns)}")
    for row in next(iter(columns.values())):
        print(f"| {row} | {' | '.join(str(column[row]) for column in columns.values())} |")


if __name__ == "__main__":
    main()
