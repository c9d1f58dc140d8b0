"""Plays live tables at a human pace against each platform's stand-in, with its limits on."""

import argparse
import asyncio
import os
import resource
from platform import python_version

from benchmarks.load import page
from benchmarks.load.figures import figures
from benchmarks.load.run import run

TABLES = {"telegram": 150, "discord": 250, "page": 1000}


def main():
    parser = argparse.ArgumentParser(prog="python -m benchmarks.load", description=__doc__)
    parser.add_argument("--platform", choices=TABLES, help="by default, each in turn")
    parser.add_argument("--tables", type=int, help=f"by default {TABLES}")
    parser.add_argument("--seconds", type=float, default=100, help="of the measured window")
    parser.add_argument("--seed", type=int, default=0, help="of the players' choices and pace")
    parser.add_argument("--in-group", action="store_true", help="everybody presses My hand once")
    parser.add_argument("--workers", type=int, default=1, help="of the page. More use PostgreSQL")
    given = parser.parse_args()
    # Each chat may have a connection open, and the usual limit is 1,024.
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 10_000)), hard))
    print(f"Python {python_version()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    for platform in [given.platform] if given.platform else TABLES:
        tables = given.tables or TABLES[platform]
        sizes = tables, given.seconds, given.seed
        if platform == "page":
            rows = asyncio.run(page.run(*sizes, given.workers))
        else:
            rows = figures(asyncio.run(run(platform, *sizes, given.in_group)))
        print(f"\n| Measure | {platform.title()} |\n|---|---|")
        for name, figure in rows.items():
            print(f"| {name} | {figure} |", flush=True)


if __name__ == "__main__":
    main()
