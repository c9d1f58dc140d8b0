"""Each engine's speed, and the time of a `strong` move, at the smallest and the largest table.

    OPENBLAS_NUM_THREADS=1 python -m benchmarks.thinking [SECONDS PER PRESET AND TABLE]

Times are CPU time. It fails if any 99th percentile is over the limit.
"""

import sys
from itertools import count
from time import process_time

from games.options import read_options
from games.registry import load_game
from games.simulation import RANDOM, Match, Tally, play_match

GAMES = ("shuiyu", "wind", "changpai", "doudizhu", "dice")
LONGEST_MS = 100


def played(game, preset, players, hands, seconds):
    """Rounds of so many hands, until the time is up. Gives their tally, and the time taken."""
    match = Match(game.id, read_options(game.options, preset.options), players, hands, 0)
    tally, seeds, began = Tally.empty(match), count(2029), process_time()
    while (taken := process_time() - began) < seconds:
        tally.add(play_match(match._replace(seed=next(seeds))))
    return tally, taken


def main(seconds=3):
    print("| Game | Seats | Random decisions a second | `strong`, ms: mean, 99th percentile |")
    print("|---|---|---|---|")
    slowest = 0
    for game in map(load_game, GAMES):
        for preset in game.presets:
            cells = []
            for seats in sorted({game.seats[0], game.seats[-1]}):
                random, taken = played(game, preset, (RANDOM,) * seats, 50, seconds / 10)
                strong, thought = played(game, preset, ("strong",) * seats, 1, seconds)
                strong.thinking = [sum(strong.thinking[1:], strong.thinking[0])]
                slowest = max(slowest, slow := strong.p99_ms(0))
                rate, mean = random.decisions / taken, 1000 * thought / strong.decisions
                cells.append((str(seats), f"{round(rate, -3):,.0f}", f"{mean:.1f}, {slow:.1f}"))
            columns = " | ".join("; ".join(column) for column in zip(*cells, strict=True))
            print(f"| {game.id} `{preset.name}` | {columns} |", flush=True)
    return int(slowest > LONGEST_MS)


if __name__ == "__main__":
    sys.exit(main(*map(float, sys.argv[1:])))
