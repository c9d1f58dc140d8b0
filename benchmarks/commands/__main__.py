"""python -m benchmarks.commands [chat] [page] [cli] [--rounds N] [--cli-rounds N]

Its output is kept in `results.md`. It fails if a command or button has not been timed.
"""

import argparse
import asyncio
import gc
import statistics
from contextlib import AsyncExitStack
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.commands import chat, cli, page
from benchmarks.commands.hosts import LARGE, NEW, build

PARTS = {"chat": chat, "page": page, "cli": cli}
HEADING = """# The cost of each command

In milliseconds of CPU, from `python -m benchmarks.commands`.
[Measurements](../../docs/measurements.md#commands) has the method, and says what grows and why."""


async def measure(part, scenes, rounds):
    """The hosts take turns, so that a change in the machine's speed hits both alike."""
    async with AsyncExitStack() as stack:
        if part is not cli:  # whose processes need the databases to themselves
            for scene in scenes:
                await stack.enter_async_context(scene.world)
                scene.world.host.upkeep.stop()  # its work would be charged to some command
                await part.Tour(scene).run()  # fills the caches of fonts and statements
        gc.freeze()  # or a full collection would land on one command or another
        return [[await part.Tour(scene).run() for scene in scenes] for _ in range(rounds)]


def report(title, rounds):
    print(f"\n## {title}\n\nMedian of {len(rounds)}.\n")
    print("| | New host | Large host | Ratio |\n|---|---|---|---|")
    for name in sorted(rounds[0][0]):
        new, large = (statistics.median(both[n][name] for both in rounds) for n in (0, 1))
        print(f"| `{name}` | {new:,.1f} | {large:,.1f} | {large / new:.1f} |", flush=True)


async def main():
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("parts", nargs="*", default=list(PARTS))
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--cli-rounds", type=int, default=3)
    given = parser.parse_args()
    print(HEADING)
    with TemporaryDirectory() as folder:
        scenes = [await build(Path(folder, f"{size.groups}.db"), size) for size in (NEW, LARGE)]
        for name in given.parts:
            part = PARTS[name]
            rounds = await measure(part, scenes, given.cli_rounds if part is cli else given.rounds)
            report(part.TITLE, rounds)
            if missing := part.EXPECTED - rounds[0][0].keys():
                raise SystemExit(f"Not timed: {', '.join(sorted(missing))}")


if __name__ == "__main__":
    asyncio.run(main())
