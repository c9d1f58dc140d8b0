"""What the waits of a live Changpai table tell, and how much the false ones lengthen a hand.

python -m benchmarks.live_claims [TABLES] [HANDS AT EACH]

Three people play on the table rules alone, with no host. They think for 1 to 8 s over every
decision, decline a third of their claims by lot, and discard as `easy` does. A wait runs from a
discard until the next player has their card. It is real if anybody was asked.
"""

import sys
from collections import Counter
from dataclasses import dataclass, field
from random import Random

from bot.tables import moves
from bot.tables.phases import Held
from games.changpai import GAME
from games.changpai.moves import DISCARD, PASS
from tests.support.table import Bench

MOST_REAL = 1 / 3
_FEWEST_TO_JUDGE = 30


@dataclass
class Tally:
    """Of the waits that ended with no claim, by whole seconds of their length."""

    waits: Counter[int] = field(default_factory=Counter)
    real: Counter[int] = field(default_factory=Counter)
    hands: int = 0
    seconds: float = 0
    held: float = 0  # of those seconds, in false pauses

    def shares(self) -> dict[int, float]:
        judged = sorted(length for length, n in self.waits.items() if n >= _FEWEST_TO_JUDGE)
        return {length: self.real[length] / self.waits[length] for length in judged}


class Evening:
    def __init__(self, seed: int, tally: Tally, declined: float, thought: tuple[int, int]) -> None:
        self.bench, self.dice, self.tally = Bench("changpai"), Random(f"people {seed}"), tally
        self.table, self.declined, self.thought = self.bench.table, declined, thought
        self.bench.policy.dice.seed(seed)
        self.table.secret = f"{seed:064}"

    def play_hand(self) -> None:
        bench, table, tally = self.bench, self.table, self.tally
        bench.deal()
        began = bench.now
        while table.hand:
            bench.now += self.dice.uniform(*self.thought)
            [turn] = table.turns
            view, legal = table.view(turn.player), table.legal(turn.player)
            move = GAME.players["easy"](view, legal, self.dice)
            self.make(turn.player, move)
            if table.hand and move.startswith(DISCARD):
                self.wait_for_claims()
        tally.hands += 1
        tally.seconds += bench.now - began

    def wait_for_claims(self) -> None:
        bench, table, tally = self.bench, self.table, self.tally
        began, seen = bench.now, len(table.view(None).events)
        asked = [(self.dice.uniform(*self.thought), t.player) for t in table.turns if t.secret]
        for thought, player in sorted(asked):
            bench.now = began + thought
            is_declined = self.dice.random() < self.declined
            self.make(player, PASS if is_declined else table.legal(player)[0])
        if isinstance(table.phase, Held):
            tally.held += table.phase.until - bench.now
            bench.wake()
        if table.hand and len(table.view(None).events) == seen and bench.now > began:
            tally.waits[int(bench.now - began)] += 1
            tally.real[int(bench.now - began)] += bool(asked)

    def make(self, player: int, move: str) -> None:
        seat = self.table.seat(player)
        pressed = moves.Pressed(seat.serial, self.table.move_code(move))
        self.bench.deliver(moves.make(self.table, self.bench.ctx, seat, pressed))


def measure(
    tables: int, hands: int, declined: float = 1 / 3, thought: tuple[int, int] = (1, 8)
) -> Tally:
    tally = Tally()
    for seed in range(tables):
        evening = Evening(seed, tally, declined, thought)
        for _hand in range(hands):
            evening.play_hand()
    return tally


def main(tables: int = 500, hands: int = 4) -> int:
    """Fails if more than a third of the waits of any length are real."""
    tally = measure(tables, hands)
    for length, share in tally.shares().items():
        margin = 1.96 * (share * (1 - share) / tally.waits[length]) ** 0.5
        print(
            f"{length} to {length + 1} s: {share:.0%} ± {margin:.0%} of {tally.waits[length]} real"
        )
    print(
        f"All lengths: {tally.real.total() / tally.waits.total():.1%} real. A hand takes "
        f"{tally.seconds / tally.hands:.1f} s, of which {tally.held / tally.hands:.1f} s are false "
        "pauses."
    )
    return int(max(tally.shares().values()) > MOST_REAL)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
