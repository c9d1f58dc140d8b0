"""Trains the strong Liar's Dice player, and writes its weights. It takes about ten CPU-minutes.

    OPENBLAS_NUM_THREADS=1 python -m tools.train_dice [--seed S] [--folder FOLDER]

A network first plays itself at three to eight seats. One copy goes on to two seats. The other
stays, and meets honest players too: self-play alone settles on habits that lose to a table of
beginners. Each learns every house rule that bears on play.
"""

import argparse
from pathlib import Path
from time import process_time
from typing import NamedTuple

import numpy as np

from games.dice.bids import FACES
from games.dice.features import RAISES, STEP, Array, Features
from games.dice.network import FOLDER, Weights, sigmoid, softmax
from tools.dice_learning import Learner, deal, gradients, new_weights, play

HANDS_A_STEP = 768
# The share of hands under each (zhai, chop). The bar's rules have the most to learn.
RULES = {(0, 0): 0.36, (1, 1): 0.56, (1, 0): 0.04, (0, 1): 0.04}


class Course(NamedTuple):
    seats: tuple[int, ...]
    knockouts: float  # the share of hands
    company: float  # for each seat past two, the share of hands in which about half are honest
    steps: int
    start: tuple[float, float, float]  # the reward for variety, the straying, and the step's size
    end: tuple[float, float, float]


_SEATS = (3, 3, 4, 4, 5, 6, 7, 8)
FIRST = Course(_SEATS, 0.25, 0, 3000, (0.12, 0.05, 0.015), (0.02, 0.01, 0.001))
COURSES = {
    "duel": Course((2,), 0.1, 0, 4500, (0.12, 0.05, 0.012), (0.025, 0.012, 0.0007)),
    "table": Course((3, 3, *_SEATS), 0.25, 0.11, 1600, (0.04, 0.03, 0.005), (0.02, 0.015, 0.0005)),
}


def honest(seen: Features) -> tuple[Array, Array]:
    """Plays as most people do at first: it doubts what is unlikely, or makes a likely low bid."""
    may_raise, (may_challenge, may_chop) = seen.allowed[:RAISES], seen.allowed[RAISES:]
    steps = np.repeat(STEP, len(FACES))[:, None].astype(np.float32)
    raises = softmax(8 * np.log(seen.chances + 1e-6) - 8 * steps - 99 * ~may_raise, np.True_)
    doubt = np.where(may_raise.any(0), may_challenge * sigmoid(14 * (0.47 - seen.last_chance)), 1)
    chop = doubt * may_chop * (seen.last_chance < 0.15)
    return np.vstack([raises * may_raise * (1 - doubt), doubt - chop, chop]), seen.chances == 1


def train(course: Course, start: Weights, lot: np.random.Generator) -> Weights:
    learner = Learner(start)
    schedule = np.geomspace(course.start, course.end, course.steps).tolist()
    for step, (variety, straying, rate) in enumerate(schedule, 1):
        rules = lot.choice(list(RULES), HANDS_A_STEP, p=list(RULES.values()))
        seats = lot.choice(course.seats, HANDS_A_STEP)
        settings = np.column_stack([seats, rules, lot.random(HANDS_A_STEP) < course.knockouts])
        deals = deal(settings, lot, is_alone=False)
        if course.company:
            is_mixed = lot.random(HANDS_A_STEP) < course.company * (seats - 2)
            deals.learners[is_mixed & (lot.random(deals.learners.shape) < 0.5)] = False
        turns = play(deals, learner.weights, honest, lot, straying)
        learner.step(list(gradients(learner.weights, deals, turns, variety)), rate)
        if step % 200 == 0:
            print(f"step {step} of {course.steps}, {process_time():.0f} s", flush=True)
    return learner.mean


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--folder", type=Path, default=FOLDER)
    given = parser.parse_args()
    lot = np.random.default_rng(given.seed)
    first = train(FIRST, new_weights(lot), lot)
    for name, course in COURSES.items():
        weights = train(course, first, np.random.default_rng(given.seed))
        np.savez(given.folder / f"{name}.npz", **weights)


if __name__ == "__main__":
    main()
