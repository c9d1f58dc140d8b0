"""Solves two-seat Shui Yu by CFR+ and writes the strong player's table.

    python -m tools.solve_shuiyu [--stakes high] [--rounds N] [--output FILE]

The abstraction drops suits and nothing else: hands are multisets of ranks, dealt with their exact
joint odds, and halves that only a suit can separate are a coin toss. The payoff is the player's
forfeits less the banker's. Needs about 500 MB.
"""

import argparse
import sys
from collections.abc import Sequence
from itertools import combinations_with_replacement
from math import comb
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.cards import RANKS
from games.shuiyu.duels import PAYOFFS
from games.shuiyu.halves import Split, Verdict, special, splits_of, suitless
from games.shuiyu.strategy import Rates, distinct, table_file

Array: TypeAlias = NDArray[np.float32]

ROUNDS = 600
VERDICTS: tuple[Verdict, ...] = ("bigger", "draw", "smaller")


class Abstraction:
    """Every split of every ordinary hand without its suits, and the odds of any two meeting."""

    def __init__(self, ranks: Sequence[str] = RANKS) -> None:
        self.names: list[str] = []
        splits: list[Split] = []
        hands: list[list[int]] = []  # copies of each rank
        hand_of: list[int] = []
        for held in combinations_with_replacement(ranks, 4):
            cards = [rank + suit for rank, suit in zip(held, "SHCD", strict=True)]
            if not special(cards):
                named = distinct(splits_of(cards))
                self.names += named
                splits += named.values()
                hand_of += [len(hands)] * len(named)
                hands.append([held.count(rank) for rank in ranks])
        self.hand_of = np.array(hand_of)
        # By verdict, the player's split and the banker's split.
        self.odds = _verdict_odds(splits)
        self.odds *= _deal_odds(np.array(hands))[np.ix_(self.hand_of, self.hand_of)]


def _deal_odds(hands: NDArray[np.int_]) -> Array:
    ways = np.array([[comb(4, a) * comb(4 - a, b) for b in range(5)] for a in range(5)], np.float32)
    deals = np.ones((len(hands), len(hands)), np.float32)
    for copies in hands.T:
        deals *= ways[np.ix_(copies, copies)]
    deals /= deals.sum()
    return deals


def _verdict_odds(splits: Sequence[Split]) -> Array:
    def banker_wins(half: int) -> Array:
        strength = np.array([suitless(split[half]) for split in splits], np.float32)
        return np.asarray(np.heaviside(strength[None, :] - strength[:, None], np.float32(0.5)))

    head, tail = banker_wins(0), banker_wins(1)
    odds = np.empty((len(VERDICTS), *head.shape), np.float32)
    odds[0], odds[2] = head * tail, (1 - head) * (1 - tail)
    odds[1] = 1 - odds[0] - odds[2]
    return odds


class Decision:
    """Regret matching+ at many information sets. `sets` numbers the set of each action."""

    def __init__(self, sets: NDArray[np.int_]) -> None:
        self._sets = sets
        self._regrets = np.zeros(sets.shape, np.float32)
        self._total = np.zeros(sets.shape, np.float32)
        self.now = self._shares(self._regrets)

    @classmethod
    def either_or(cls, *shape: int) -> "Decision":
        sets = np.arange(np.prod(shape)).reshape(shape)
        return cls(np.stack([sets, sets]))

    def learn(self, gains: Array | Sequence[Array], weight: Array | float) -> None:
        """Take in what each action would have gained, and add the new strategy to the average."""
        regrets = gains - self._sum(self.now * gains)
        self._regrets = np.maximum(self._regrets + regrets, 0)
        self.now = self._shares(self._regrets)
        self._total += weight * self.now

    def gain(self, gains: Sequence[Array]) -> Array:
        return np.asarray((self.now * gains).sum(axis=0))

    def average(self) -> Array:
        return self._shares(self._total)

    def _sum(self, values: Array) -> Array:
        return np.bincount(self._sets.ravel(), values.ravel())[self._sets].astype(np.float32)

    def _shares(self, weights: Array) -> Array:
        weights = np.where(self._sum(weights) > 0, weights, np.float32(1))
        return weights / self._sum(weights)


class Solver:
    """Both sides' strategies, improved in turn. Arrays end with an axis over the table's rows."""

    # Weight for the averages of rows that the solution itself avoids, because people do not.
    _OFF_PATH = 1e-3

    def __init__(self, game: Abstraction, stakes: str) -> None:
        self.game = game
        self._pays = {
            said: np.array([[pays[verdict]] for verdict in VERDICTS], np.float32)
            for said, pays in PAYOFFS[stakes].items()
        }
        rows = len(game.names)
        self.bank = Decision(game.hand_of)
        self.stance = Decision(np.stack([game.hand_of] * 2))  # open or cover, with a split
        self.look = Decision.either_or(rows)  # look or concede
        self.call = Decision.either_or(len(VERDICTS), rows)  # kill or go
        self.replies = {call: Decision.either_or(rows) for call in ("kill", "go")}  # doubt or not

    def play_round(self, number: int) -> None:
        met, looked = self._meetings()
        self._improve_player(met, looked, number**2)
        self._improve_banker(met, number**2)

    def table(self) -> str:
        columns = [
            self.bank.average(),
            *self.stance.average(),
            self.look.average()[0],
            *self.call.average()[0],
            *(reply.average()[0] for reply in self.replies.values()),
        ]
        percents = np.rint(100 * np.array(columns).T).astype(int)
        lines = [["split", *Rates._fields]]
        lines += [
            [name, *map(str, row)] for name, row in zip(self.game.names, percents, strict=True)
        ]
        return "".join(",".join(line) + "\n" for line in lines)

    def _meetings(self) -> tuple[Array, Array]:
        """For each verdict and player's split: its odds, and the part in which a banker looks."""
        return self.game.odds @ self.bank.now, self.game.odds @ (self.bank.now * self.look.now[0])

    def _improve_player(self, met: Array, looked: Array, weight: float) -> None:
        opening = np.zeros(len(self.game.names), np.float32)
        for (call, reply), called in zip(self.replies.items(), self.call.now, strict=True):
            gains = [
                -(met * called * self._pays[call, word]).sum(0) for word in ("doubt", "believe")
            ]
            opening += reply.gain(gains)
            reply.learn(gains, weight * (self.stance.now[0] + self._OFF_PATH))
        covering = -(
            looked * self._pays["look", ""] + (met - looked) * self._pays["concede", ""]
        ).sum(0)
        self.stance.learn([opening, covering], weight)

    def _improve_banker(self, met: Array, weight: float) -> None:
        opened, covered = self.stance.now
        # The banker sees an open split, so how often it is opened has no bearing on the call.
        calls = [
            reply.now[0] * self._pays[call, "doubt"] + reply.now[1] * self._pays[call, "believe"]
            for call, reply in self.replies.items()
        ]
        facing_open = sum(map(np.matmul, opened * self.call.gain(calls), self.game.odds))
        facing_cover = covered @ self.game.odds
        answers = [(facing_cover * self._pays[call, ""]).sum(0) for call in ("look", "concede")]
        splitting = facing_open + self.look.gain(answers)
        self.call.learn(calls, weight * (met / met.sum(0) + self._OFF_PATH))
        self.look.learn(answers, weight * (self.bank.now + self._OFF_PATH))
        self.bank.learn(splitting, weight)


def main() -> None:
    parser = argparse.ArgumentParser(description="Solve two-seat Shui Yu.")
    parser.add_argument("--stakes", choices=PAYOFFS, default="classic")
    parser.add_argument("--rounds", type=int, default=ROUNDS)
    parser.add_argument("--output", type=Path, help="in place of the game's own table")
    arguments = parser.parse_args()
    solver = Solver(Abstraction(), arguments.stakes)
    for number in range(1, arguments.rounds + 1):
        solver.play_round(number)
        if number % 50 == 0:
            print(f"round {number} of {arguments.rounds}", file=sys.stderr)
    output = arguments.output or table_file(arguments.stakes)
    output.write_text(solver.table(), encoding="ascii", newline="\n")


if __name__ == "__main__":
    main()
