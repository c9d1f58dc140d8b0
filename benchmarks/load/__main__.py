"""Prints each measure as a Markdown table. Everything runs on loopback, with flood limits off."""

import argparse
import asyncio
import itertools
import os
import platform
import resource
from collections import Counter

from benchmarks.load.recording import SEATS
from benchmarks.load.runs import STAND_INS, Load, bench, run_bare, run_host
from tests.support.postgres import fresh_database, throwaway_cluster

HUMAN_PACE = (2, 14)
STOLEN = "Most CPU stolen"  # by a hypervisor, in any run: a few per cent spoil the figures


def mixed(tables):
    return tuple(itertools.islice(itertools.cycle(SEATS), tables))


def heading(title, *columns):
    print(f"\n{title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def cpu_per_move(result):
    return f"{1000 * result.cpu / len(result.delays):.1f}"


async def side_by_side(name, load):
    async with bench(name, load) as at:
        ours, bare = await run_host(at, load), await run_bare(at)
    assert len(ours.delays) == len(bare.delays), "unequal presses"
    # A call that changes nothing, such as a refused edit, is counted but leaves nothing to replay.
    assert 0 <= ours.calls - bare.calls <= ours.calls // 200, (
        f"{ours.calls} calls, {bare.calls} bare"
    )
    return ours, bare, at.tables


async def middle_round(given, name, load, ratio):
    """A machine's speed drifts. Returns the median round, and two cells that sum up all."""
    rounds = [await side_by_side(name, load) for _ in range(given.rounds)]
    rounds.sort(key=lambda pair: ratio(*pair[:2]))
    ratios = [ratio(*pair[:2]) for pair in rounds]
    stolen = max(run.stolen / run.seconds / os.cpu_count() for pair in rounds for run in pair[:2])
    return *rounds[len(rounds) // 2], (spread(ratios), f"{stolen:.1%}")


def spread(ratios):
    return f"{ratios[len(ratios) // 2]:.2f} ({ratios[0]:.2f} to {ratios[-1]:.2f})"


async def throughput(given):
    load = Load(mixed(given.tables or 90), given.seconds or 15)
    heading(
        f"Moves a second on SQLite, {len(load.games)} tables that press at once",
        *("Platform", "Pictures", "Moves", "Paizhuo", "Bare bot", "Ratio (target ≥ 0.5)"),
        *(STOLEN, "CPU ms a move: Paizhuo", "bare bot", "stand-in"),
    )
    for name, pictures in itertools.product(given.platforms, ("on", "off")):
        ours, bare, _, of_all = await middle_round(
            given, name, load._replace(pictures=pictures == "on"), lambda a, b: a.rate / b.rate
        )
        row(
            *(name, pictures, len(ours.delays), f"{ours.rate:.0f}", f"{bare.rate:.0f}"),
            *(*of_all, cpu_per_move(ours), cpu_per_move(bare)),
            f"{1000 * bare.driver_cpu / len(bare.delays):.1f}",
        )


async def latency(given):
    load = Load(mixed(given.tables or 500), given.seconds or 40, HUMAN_PACE)
    heading(
        f"Press to acknowledgement in ms, {len(load.games)} live tables at a human pace",
        *("Platform", "Presses a second", "Median", "99th", "Worst"),
        *("Bare bot: median", "99th", "Ratio of 99ths (target ≤ 3)", STOLEN),
    )
    for name in given.platforms:
        ours, bare, tables, of_all = await middle_round(
            given, name, load, lambda a, b: a.percentile(0.99) / b.percentile(0.99)
        )
        shown = [ours.percentile(share) for share in (0.5, 0.99, 1)]
        shown += [bare.percentile(share) for share in (0.5, 0.99)]
        row(name, f"{ours.rate:.0f}", *(f"{1000 * delay:.1f}" for delay in shown), *of_all)
    calls_by_game(f"at that pace, on {name}", tables)


async def calls(given):
    load = Load(mixed(given.tables or 12), given.seconds or 300, (0.1, 0.2), "hands=3")
    for name in given.platforms:
        async with bench(name, load) as at:
            await run_host(at, load)
        calls_by_game(f"in quick play, three hands a table, on {name}", at.tables)


def calls_by_game(how, tables):
    columns = ("Game", "People", "Moves", "Answers", "Sends", "Edits", "Deletes", "All", "Uploads")
    heading(f"Platform calls a move, {how}", *columns)
    for game in dict.fromkeys(table.game for table in tables):
        steps = [step for table in tables if table.game == game for step in table.tape[1:]]
        made = [call for step in steps for call in step.calls]
        kinds = Counter(call.kind for call in made)
        counts = [len(steps), kinds["send"], kinds["edit"], kinds["delete"]]
        counts += [sum(counts), sum(call.upload is not None for call in made)]
        row(game, SEATS[game], len(steps), *(f"{count / len(steps):.2f}" for count in counts))


async def workers(given):
    load = Load(mixed(given.tables or 90), given.seconds or 15)
    heading(
        f"PostgreSQL behind Telegram webhooks, {len(load.games)} tables that press at once",
        *("Workers", "Moves a second", "Workers' CPU ms a move"),
    )
    with throwaway_cluster(durable=True) as cluster:
        for count in (1, 2):
            with fresh_database(cluster) as database:
                async with bench("telegram", load) as at:
                    result = await run_host(at, load, database=database, webhooks=count)
            row(count, f"{result.rate:.0f}", cpu_per_move(result))


MEASURES = {measure.__name__: measure for measure in (throughput, latency, calls, workers)}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=MEASURES, default=list(MEASURES))
    parser.add_argument("--platforms", nargs="+", choices=STAND_INS, default=list(STAND_INS))
    parser.add_argument("--tables", type=int, help="instead of each measure's own number")
    parser.add_argument("--seconds", type=float, help="likewise")
    parser.add_argument("--rounds", type=int, default=3, help="of each comparison")
    given = parser.parse_args()
    # Each chat may have a connection open, and the usual limit is 1,024.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_000)), hard))
    print(
        f"Python {platform.python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}"
    )
    for name in given.only:
        asyncio.run(MEASURES[name](given))


if __name__ == "__main__":
    main()
