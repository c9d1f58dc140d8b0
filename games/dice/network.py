"""A small network that gives each move its share of play. Every face passes the same layers."""

from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import NamedTuple, TypeAlias

import numpy as np

from games.dice.features import RAISES, Array, Features

Weights: TypeAlias = Mapping[str, Array]

FOLDER = Path(__file__).parent / "weights"  # written by tools/train_dice.py and solve_dice.py
RAREST = 0.03  # of the likeliest move's share. Rarer moves are slips that training has not ended


class Layers(NamedTuple):
    first: Array  # by unit and face
    summary: Array  # the table, all faces together, and the last bid's face
    whole: Array
    second: Array  # by unit and face
    ending: Array
    moves: Array  # the logits of the raises, the challenge and the chop
    counters: Array  # for each raise, the logit of a counter if it is chopped
    values: Array  # for training: what a raise is worth if it is false, and if it is true


def weights_for(seats: int) -> Weights:
    return _load("duel" if seats == 2 else "table")


@cache
def _load(name: str) -> Weights:
    with np.load(FOLDER / f"{name}.npz") as stored:
        return dict(stored)


def forward(weights: Weights, seen: Features) -> Layers:
    def by_face(name: str, inputs: Array) -> Array:
        outputs: Array = weights[name] @ flat(inputs)
        return outputs.reshape(len(outputs), *inputs.shape[1:])

    first = _relu(by_face("first", seen.faces), (weights["table"] @ seen.table)[:, None])
    summary = np.vstack([seen.table, first.mean(1), np.einsum("ufd,fd->ud", first, seen.last_face)])
    whole = _relu(weights["whole"] @ summary)
    second = _relu(by_face("second", first), (weights["spread"] @ whole)[:, None])
    ending = _relu(weights["ending"] @ whole)
    raises, counters = by_face("raises", second).reshape(2, RAISES, whole.shape[1])
    ends = weights["ends"] @ ending
    moves = np.vstack([raises, ends[:2]])
    return Layers(first, summary, whole, second, ending, moves, counters, ends[2:])


def flat(by_face: Array) -> Array:
    """With a column for each face of each decision."""
    return by_face.reshape(len(by_face), by_face[0].size)


def softmax(logits: Array, allowed: Array) -> Array:
    logits = np.where(allowed, logits, -np.inf)
    powers: Array = np.exp(np.maximum(logits - logits.max(0), -30)) * allowed
    powers /= powers.sum(0)
    return powers


def sigmoid(logits: Array) -> Array:
    shares: Array = (1 + np.tanh(logits / 2)) / 2
    return shares


def shares(weights: Weights, seen: Features) -> tuple[Array, Array]:
    """How often each move is made, and how often each raise would be backed by a counter."""
    layers = forward(weights, seen)
    moves, counters = softmax(layers.moves, seen.allowed), sigmoid(layers.counters)
    moves *= moves >= RAREST * moves.max(0)
    counters = np.where(np.abs(counters - 0.5) > 0.5 - RAREST, counters.round(), counters)
    return moves / moves.sum(0), np.maximum(counters, seen.chances == 1)


def _relu(sums: Array, more: Array | float = 0) -> Array:
    sums += more
    return np.maximum(sums, 0, out=sums)
