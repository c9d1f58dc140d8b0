"""Trains the network with which Dou Dizhu's `strong` plays its cards.

    OPENBLAS_NUM_THREADS=1 python -m tools.train_doudizhu [ROUNDS] [FILE]

It plays itself, and learns by policy gradient. A second network, the critic, sees all three
hands and values every move that was likely, so each decision teaches about all of them, and a
good move is told from good cards. The critic learns by expected SARSA, and is thrown away.
"""

import sys
from pathlib import Path
from time import process_time
from typing import NamedTuple

import numpy as np

from games.doudizhu.memory import LANDLORD
from games.doudizhu.plays import TWO
from games.doudizhu.policy import features
from games.doudizhu.policy.arranging import Arrangement, arrange
from games.doudizhu.policy.bodies import SIZE, at_least, count, height, higher_bodies
from games.doudizhu.policy.network import WEIGHTS
from tools.doudizhu_learning import Network
from tools.doudizhu_selfplay import best_of, deal, play, starts_of

ROUNDS, HANDS_A_ROUND, BATCH = 470, 1024, 1024
POLICY_WIDTHS = CRITIC_WIDTHS = (160, 160, 80)
RATE = 1.5e-3
FIRST_ENTROPY, LAST_ENTROPY = 0.04, 0.008
TRACE = 0.7
SURPRISE = 0.5  # how much the policy heeds what happened, where the critic had expected otherwise
UNLIKELY = 0.004  # a move with less chance teaches too little for its cost
BOMB_STAKE = 0.25  # less than the rules' doubling: winning comes first


class Pace(NamedTuple):
    """The size of each network's steps, and the reward for variety."""

    policy: float
    critic: float
    entropy: float

    @classmethod
    def when(cls, left):
        """`left` is the share of the training that is still to come."""
        rate = RATE * (0.02 + left)
        return cls(rate, rate, LAST_ENTROPY + (FIRST_ENTROPY - LAST_ENTROPY) * left**2)


class Turn(NamedTuple):
    """One player's decisions in many hands. Values are to that player."""

    side: int
    numbers: np.ndarray
    positions: np.ndarray  # the policy's inputs, and then the critic's
    expected: np.ndarray
    sizes: np.ndarray  # how many moves each has in the rest
    moves: np.ndarray
    values: np.ndarray
    is_chosen: np.ndarray


def secrets_of_positions(hands, at):
    parts = []
    for other in at.others:
        cards, arranged = hands[other], arrange(hands[other])
        parts += [features.describe_cards(cards, arranged)]
        parts += [features.describe_control(cards, arranged, rivals_of(hands, other))]
    return np.vstack(parts)


def secrets_of_moves(hands, at, moves, left):
    hands = hands[:, moves.position]
    rest = hands[at.turn] - moves.cards
    parts = [features.describe_control(rest, left, rivals_of(hands, at.turn))]
    table = np.where(moves.cards > 0, moves.body, at.to_beat[moves.position])
    for other in at.others:
        answers = higher_bodies(hands[other], table)
        goes_out = (answers > 0) & (at.counts[other, moves.position] == SIZE[table])
        parts += [features.steps(answers, 1, 2, 3, 5), goes_out]
    return np.vstack(parts)


def rivals_of(hands, player):
    """Of each rank, the most that one opponent holds."""
    if player != LANDLORD:
        return hands[LANDLORD]
    return sum(at_least(hands[1], n) | at_least(hands[2], n) for n in (1, 2, 3, 4))


def softmax(scores, position):
    weights = np.exp(scores - np.maximum.reduceat(scores, starts_of(position))[position]) + 1e-12
    return weights / np.bincount(position, weights)[position]


def as_after_bidding(hands, dice):
    """In half of the hands, whoever has the most top cards is the landlord."""
    tops = sum(count(at_least(hands >> 4 * TWO, n)) for n in (1, 2, 3, 4)) + height(hands) / 2
    first = (tops + dice.normal(0, 0.5, tops.shape)).argmax(0) * dice.integers(2, size=len(tops[0]))
    return np.take_along_axis(hands, (first + np.arange(3)[:, None]) % 3, axis=0)


class Trainer:
    def __init__(self, dice, policy=None):
        self.dice, self.policy, self.critic = dice, policy, None

    def round(self, pace, choosers):
        """It learns from the moves for which the choosers call `choose`."""
        self.turns = []
        hands, stock = deal(HANDS_A_ROUND, self.dice)
        winner, bombs = play(as_after_bidding(hands, self.dice), stock, choosers)
        self.learn(self.returns(winner * (1 + BOMB_STAKE * bombs)), pace)
        return winner

    def choose(self, numbers, hands, at, moves):
        seen = features.describe_positions(hands[at.turn], at)
        tried, left = features.describe_moves(hands[at.turn], at, moves)
        self.inputs = len(seen), len(tried)
        self.policy = self.policy or Network.new(*self.inputs, POLICY_WIDTHS, self.dice)
        odds = softmax(self.policy(seen.T, tried.T, moves.position), moves.position)
        chosen = best_of(odds / self.dice.exponential(size=len(odds)), moves.position)
        is_chosen = np.bincount(chosen, minlength=len(odds)) > 0
        [kept] = (is_chosen | (odds > UNLIKELY * self.dice.exponential(size=len(odds)))).nonzero()
        moves, left = moves.only(kept), Arrangement(*(column[kept] for column in left))
        seen = np.hstack([seen.T, secrets_of_positions(hands, at).T])
        tried = np.hstack([tried.take(kept, axis=1).T, secrets_of_moves(hands, at, moves, left).T])
        self.critic = self.critic or Network.new(
            len(seen[0]), len(tried[0]), CRITIC_WIDTHS, self.dice
        )
        of, odds = moves.position, odds[kept]
        values = self.critic(seen, tried, of)
        expected = np.bincount(of, odds * values) / np.bincount(of, odds)
        side = 1 if at.turn == LANDLORD else -1
        self.turns.append(
            Turn(side, numbers, seen, expected, np.bincount(of), tried, values, is_chosen[kept])
        )
        return chosen

    def returns(self, worth):
        """What each move that was made came to, from the end of each hand backwards."""
        found = []
        for turn in reversed(self.turns):
            found.append(turn.side * worth[turn.numbers])
            surprise = found[-1] - turn.values[turn.is_chosen]
            worth[turn.numbers] = turn.side * (turn.expected + TRACE * surprise)
        return np.concatenate(found[::-1])

    def learn(self, returns, pace):
        columns = list(zip(*self.turns, strict=True))[2:]
        positions, _expected, sizes, moves, values, is_chosen = map(np.concatenate, columns)
        starts, [chosen] = np.cumsum(sizes) - sizes, is_chosen.nonzero()
        surprises = returns - values[chosen]
        for batch in np.array_split(self.dice.permutation(len(sizes)), len(sizes) // BATCH + 1):
            guess = self.critic(positions[batch], moves[chosen[batch]], np.arange(len(batch)))
            self.critic.climb(returns[batch] - guess, pace.critic)
            batch = batch[sizes[batch] > 1]
            of = np.arange(len(batch)).repeat(sizes[batch])
            rows = starts[batch][of] + np.arange(len(of)) - starts_of(of)[of]
            seen, tried = positions[batch, : self.inputs[0]], moves[rows, : self.inputs[1]]
            odds = softmax(self.policy(seen, tried, of), of)
            gain = values[rows] - pace.entropy * np.log(odds)
            slope = odds * (gain - np.bincount(of, odds * gain)[of])
            slope += SURPRISE * surprises[batch][of] * (is_chosen[rows] - odds)
            self.policy.climb(slope, pace.policy)


def main(rounds=ROUNDS, path=WEIGHTS):
    rounds, trainer = int(rounds), Trainer(np.random.default_rng(0))
    for done in range(1, rounds + 1):
        winner = trainer.round(Pace.when(1 - done / rounds), [trainer.choose] * 3)
        if done % 20 == 0 or done == rounds:
            print(f"round {done}, {process_time():.0f} s: landlords win {np.mean(winner > 0):.0%}")
            trainer.policy.save(Path(path))


if __name__ == "__main__":
    main(*sys.argv[1:])
