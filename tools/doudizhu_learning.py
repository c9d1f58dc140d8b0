"""Gradient steps for the networks of Dou Dizhu."""

import numpy as np

from games.doudizhu.policy.network import signals

_STEPS_A_BASIS = 60


class Soap:
    """Adam in the eigenbasis of a layer's gradients (Vyas et al., 2024).

    Our inputs are thresholds on the same few numbers, and so alike that plain Adam is slow.
    """

    def __init__(self, layer):
        self.layer, self.steps = layer, 0
        self.mean, self.square = np.zeros_like(layer), np.zeros_like(layer)
        self.spreads = [np.zeros((size, size), np.float32) for size in layer.shape]

    def climb(self, gradient, rate):
        gradient = gradient + 1e-8  # or the means of dead neurons turn subnormal, and slow
        if self.steps % 3 == 0:
            for spread, side in zip(self.spreads, (gradient, gradient.T), strict=True):
                spread += 0.03 * (side @ side.T - spread)
        if self.steps % _STEPS_A_BASIS == 0 or self.steps in (3, 9, 27):
            self.bases = [np.linalg.eigh(spread)[1] for spread in self.spreads]
        self.steps += 1
        rows, columns = self.bases
        self.mean += 0.1 * (gradient - self.mean)
        turned = rows.T @ gradient @ columns
        self.square += max(0.02, 1 / self.steps) * (turned * turned - self.square)
        step = rows.T @ self.mean @ columns / (np.sqrt(self.square) + 1e-4)
        self.layer *= 1 - 0.01 * rate
        self.layer += rate * (rows @ step.clip(-1, 1) @ columns.T)


class Network:
    def __init__(self, layers):
        self.layers = [layer.copy() for layer in layers]
        self.optimisers = [Soap(layer) for layer in self.layers]

    @classmethod
    def new(cls, position_inputs, move_inputs, widths, dice):
        summary, joined, hidden = widths
        shapes = [(position_inputs + 1, summary), (summary + 1, joined), (move_inputs, joined)]
        shapes += [(joined + 1, hidden), (hidden + 1, 1)]
        layers = [dice.normal(0, shape[0] ** -0.5, shape).astype("f") for shape in shapes]
        layers[-1] *= 0.1
        return cls(layers)

    def __call__(self, positions, moves, of):
        *self.inputs, scores = signals(self.layers, positions, moves, of)
        self.of = of
        return scores

    def climb(self, slope, rate):
        """One step up, given the slope for each score of the last call."""
        seen, summary, tried, joined, hidden = self.inputs
        last = slope.astype("f")[:, None]
        at_hidden = last * self.layers[4][:-1, 0] * (hidden > 0)
        at_joined = at_hidden @ self.layers[3][:-1].T
        at_joined *= joined > 0
        by_position = _summed(at_joined, self.of)
        at_summary = by_position @ self.layers[1][:-1].T
        at_summary *= summary > 0
        gradients = [_gradient(seen, at_summary), _gradient(summary, by_position)]
        gradients += [tried.T @ at_joined, _gradient(joined, at_hidden), _gradient(hidden, last)]
        for optimiser, gradient in zip(self.optimisers, gradients, strict=True):
            optimiser.climb(gradient, rate)

    def save(self, path):
        np.savez_compressed(path, *[layer.astype(np.float16) for layer in self.layers])


def _gradient(inputs, slope):
    return np.vstack([inputs.T @ slope, slope.sum(0)])


def _summed(rows, of):
    """Each position's rows added up. This is several times faster than `np.add.reduceat`."""
    sizes = np.bincount(of)
    starts = np.cumsum(sizes) - sizes
    total = rows[starts]
    for place in range(1, sizes.max()):
        [longer] = (sizes > place).nonzero()
        total[longer] += rows[starts[longer] + place]
    return total
