"""Whether ratings tell players apart: `python -m benchmarks.ratings [GROUPS]`.

In each group, one person plays as `strong` and two at random, for four evenings of 15 hands.
The two change places each evening, as it matters who sits before `strong`.
"""

import sys
from random import Random
from statistics import fmean

from bot.tables import events, moves, rating
from tests.support.table import ADA, JON, MEI, Bench

GAMES = ("dice", "shuiyu")
SEATINGS = ((0, 1, 2), (0, 2, 1)) * 2
HANDS = 15


def rate_a_group(game_id, seed):
    points, dice = dict.fromkeys((MEI, JON, ADA), rating.START), Random(seed)
    for positions in SEATINGS:
        points = play_an_evening(Bench(game_id), positions, points, dice)
    return points


def play_an_evening(bench, positions, points, dice):
    table = bench.table
    table.mix(str(dice.random()))
    for seat, position in zip(table.seats, positions, strict=True):
        seat.position = position
    while table.played < HANDS:
        happened = take_a_turn(bench, dice) if table.hand else bench.deal()
        for settled in (event for event in happened if isinstance(event, events.HandSettled)):
            gains = rating.gains(rating.sides(settled.table, settled.result), points, ())
            points = {person: points[person] + gains[person] for person in points}
    return points


def take_a_turn(bench, dice):
    table, turn = bench.table, bench.table.turns[0]
    view, legal = table.view(turn.player), table.legal(turn.player)
    is_strong = turn.player == MEI
    move = table.game.players["strong"](view, legal, dice) if is_strong else dice.choice(legal)
    return moves.make(
        table, bench.ctx, table.seat(turn.player), moves.Pressed(turn.serial, table.move_code(move))
    )


def main(groups="20"):
    print("| Game | `strong` is first | Its lead | Between the other two |\n|---|---|---|---|")
    for game_id in GAMES:
        ends = [rate_a_group(game_id, seed) for seed in range(int(groups))]
        first = sum(end[MEI] == max(end.values()) for end in ends)
        lead = fmean(end[MEI] - (end[JON] + end[ADA]) / 2 for end in ends)
        gap = fmean(abs(end[JON] - end[ADA]) for end in ends)
        print(f"| {game_id} | {first} of {groups} | {lead:.0f} | {gap:.0f} |", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
