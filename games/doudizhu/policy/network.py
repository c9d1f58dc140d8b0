"""The neural network that scores moves. `tools/train_doudizhu.py` writes its weights.

Two layers read the position, once. Their output joins the first of three that read each move.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from games.doudizhu.policy.bodies import Array
from games.doudizhu.policy.features import describe_moves, describe_positions
from games.doudizhu.policy.positions import Moves, Positions

WEIGHTS = Path(__file__).with_name("playing.npz")


@cache
def load(path: Path = WEIGHTS) -> list[Array]:
    """The last row of each layer is its bias."""
    with np.load(path) as stored:
        return [layer.astype(np.float32) for layer in stored.values()]


def scores(layers: Sequence[Array], hands: Array, at: Positions, moves: Moves) -> Array:
    tried, _left = describe_moves(hands, at, moves)
    return signals(layers, describe_positions(hands, at).T, tried.T, moves.position)[-1]


def signals(layers: Sequence[Array], positions: Array, moves: Array, of: Array) -> list[Array]:
    """The input of each layer, and last the scores. `of` is the position of each move."""
    seen, tried = positions.astype(np.float32), moves.astype(np.float32)
    summary = _rectified(_through(layers[0], seen))
    joined = _through(layers[1], summary)[of]
    joined += tried @ layers[2]
    hidden = _rectified(_through(layers[3], _rectified(joined)))
    return [seen, summary, tried, joined, hidden, _through(layers[4], hidden)[:, 0]]


def _through(layer: Array, signal: Array) -> Array:
    out: Array = signal @ layer[:-1]
    out += layer[-1]
    return out


def _rectified(signal: Array) -> Array:
    np.maximum(signal, 0, out=signal)
    return signal
