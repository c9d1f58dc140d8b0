"""Plays Liar's Dice by the thousand hands, and moves a network towards the moves that paid.

A seat's gain is the others' mean forfeit less its own, since the fewest forfeits win a match.
The method is a policy gradient with a reward for variety, which lets self-play settle on a mix
where it would otherwise go round in circles.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.random import Generator

from games.dice.bids import ACCEPT, COUNTER, FACES, HAND_SIZE, SEATS, STAKES
from games.dice.features import (
    FACE,
    NUMBER,
    RAISES,
    STEP,
    WILD,
    Array,
    Features,
    Sight,
    features,
    holdings,
)
from games.dice.network import Layers, Weights, flat, forward, sigmoid, softmax

UNITS = 64
EACH_SEAT = np.arange(SEATS[-1])[:, None]

Rival: TypeAlias = Callable[[Features], tuple[Array, Array]]
"""Gives what `games.dice.network.shares` does."""


class Setting(NamedTuple):
    seats: int
    has_zhai: bool = False
    has_chop: bool = False
    is_knockout: bool = False  # each seat has one to five dice, by lot


class Deals(NamedTuple):
    sight: Sight  # of the opener
    dice: Array  # by seat and face
    learners: Array  # by seat: whether the learner plays it


class Turn(NamedTuple):
    """One move in each hand that is still going."""

    hands: Array
    seat: Array
    is_learner: Array
    seen: Features  # this and `layers` are of the learner's decisions alone
    layers: Layers
    shares: Array
    tried: Array  # the shares by which the move was drawn
    move: Array
    is_true: Array  # for each raise
    endings: Array  # each seat's forfeits after a challenge, and after a chop
    counter_gain: Array  # of the last bidder


def deal(settings: Sequence[Setting], lot: Generator, *, is_alone: bool) -> Deals:
    """A hand of each setting. The learner plays all seats, or `is_alone` in one by lot."""
    seats, has_zhai, has_chop, is_knockout = np.array(settings, dtype=int).T
    counts = np.where(
        is_knockout, lot.integers(1, HAND_SIZE + 1, (SEATS[-1], len(seats))), HAND_SIZE
    )
    counts *= seats > EACH_SEAT
    rolled = lot.integers(len(FACES), size=(HAND_SIZE, *counts.shape), dtype=np.int8)
    rolled[np.arange(HAND_SIZE)[:, None, None] >= counts] = -1
    dice = np.stack([(rolled == face).sum(0) for face in range(len(FACES))], axis=1)
    learners = lot.integers(seats) == EACH_SEAT if is_alone else counts > 0
    no_bids = np.zeros((0, len(seats)), int)
    return Deals(Sight(counts, has_zhai, has_chop > 0, no_bids, dice[0]), dice, learners)


def play(
    deals: Deals, learner: Weights, rival: Rival, lot: Generator, straying: float = 0
) -> list[Turn]:
    """`straying` is the share of the learner's moves that are drawn evenly, to meet odd bids."""
    sight, hands = deals.sight, np.arange(len(deals.sight.has_zhai))
    seats, found = np.count_nonzero(sight.counts, axis=0), holdings(deals.dice.sum(0))
    was_true, counter, turns = np.zeros(len(hands), bool), np.zeros(len(hands)), []
    while len(hands):
        each, seat = np.arange(len(hands)), len(turns) % seats[hands]
        seen = features(sight._replace(own=deals.dice[seat, :, hands].T))
        is_learner = deals.learners[seat, hands]
        own = seen if is_learner.all() else seen.only(each[is_learner])
        layers = forward(learner, own)
        mix, counters = softmax(layers.moves, own.allowed), sigmoid(layers.counters)
        tried = (1 - straying) * mix + straying * own.allowed / own.allowed.sum(0, np.float32)
        if own is not seen:
            theirs, their_counters = rival(seen.only(each[~is_learner]))
            mix, tried = _merged(is_learner, mix, theirs), _merged(is_learner, tried, theirs)
            counters = _merged(is_learner, counters, their_counters)
        sums = tried.cumsum(0)
        move = (sums < (1 - lot.random(len(hands), np.float32)) * sums[-1]).sum(0)
        is_true = found[WILD[seen.raises], FACE[seen.raises], hands] >= NUMBER[seen.raises]
        loser = np.where(was_true, seat, (seat - 1) % seats[hands]) == EACH_SEAT
        more = STAKES[COUNTER] - STAKES[ACCEPT]
        endings = np.array([loser, loser * (STAKES[ACCEPT] + more * counter)], np.float32)
        gain = more * np.where(was_true, 1 / (seats[hands] - 1), -1)
        turns.append(
            Turn(hands, seat, is_learner, own, layers, mix, tried, move, is_true, endings, gain)
        )
        on = each[move < RAISES]
        sight = sight.only(on)
        sight = sight._replace(bids=np.vstack([sight.bids, seen.raises[move[on], on]]))
        hands, was_true, counter = hands[on], is_true[move[on], on], counters[move[on], on]
    return turns


def forfeits(turns: Sequence[Turn]) -> list[Array]:
    """Each seat's forfeits from each turn on, and a last entry for no hands.

    A challenge or a chop counts by its share, drawn or not. That keeps the mean, with less noise.
    """
    expected = [np.zeros((SEATS[-1], 0), np.float32)]
    for turn in reversed(turns):
        now = (turn.endings * turn.tried[RAISES:, None]).sum(0)
        now[:, turn.move < RAISES] += expected[-1]
        expected.append(now)
    return expected[::-1]


def gradients(
    weights: Weights, deals: Deals, turns: Sequence[Turn], variety: float
) -> Iterator[Weights]:
    """For each turn, the way to more gain. `variety` shrinks with a seat's share of the risk."""
    later = forfeits(turns)[1:]
    for turn, after, reply in zip(turns, later, [*turns[1:], None], strict=True):
        seats = np.count_nonzero(deals.sight.counts[:, turn.hands], axis=0).astype(np.float32)
        each, raised = np.arange(len(seats)), turn.move < RAISES
        outcomes = np.zeros((3, SEATS[-1], len(each)), np.float32)
        outcomes[:2], outcomes[2][:, raised] = turn.endings, after
        gains = (outcomes.sum(1) - seats * outcomes[:, turn.seat, each]) / (seats - 1)
        chopped = np.zeros((2, len(each)), np.float32)
        if reply:
            chopped[:, raised] = reply.tried[-1], reply.counter_gain
        parts = (
            turn.shares,
            turn.tried,
            turn.move,
            turn.is_true,
            gains,
            chopped,
            variety * 2 / seats,
        )
        if not turn.is_learner.all():
            parts = tuple(part[..., turn.is_learner] for part in parts)
        yield backward(weights, turn.seen, turn.layers, *_pulls(turn.layers, *parts))


def _pulls(
    layers: Layers,
    mix: Array,
    tried: Array,
    move: Array,
    is_true: Array,
    gains: Array,
    chopped: Array,
    variety: Array,
) -> tuple[Array, Array, Array]:
    """The gradient at the network's three outputs."""
    on = np.flatnonzero(move < RAISES)
    made = move[on], on
    # Each raise gets the usual worth of a true or a false one. The one made corrects the error.
    worth = np.vstack([np.where(is_true, layers.values[1], layers.values[0]), gains[:2]])
    surprise = gains[2, on] - worth[made]
    worth[made] += surprise / tried[made]
    worth -= variety * np.log(mix + 1e-20)
    counters, values = np.zeros_like(layers.counters), np.zeros_like(layers.values)
    logit, (how_often, gain) = layers.counters[made], chopped[:, on]
    counters[made] = how_often * sigmoid(logit) * sigmoid(-logit) * (gain - variety[on] * logit)
    values[is_true[made].astype(int), on] = surprise / 4
    return mix * (worth - (mix * worth).sum(0)), counters, values


def backward(
    weights: Weights, seen: Features, at: Layers, moves: Array, counters: Array, values: Array
) -> Weights:
    raises = np.vstack([moves[:RAISES], counters]).reshape(2 * len(STEP), at.second[0].size)
    ends = np.vstack([moves[RAISES:], values])
    ending = (weights["ends"].T @ ends) * (at.ending > 0)
    second = (weights["raises"].T @ raises).reshape(at.second.shape)
    second *= at.second > 0
    spread = second.sum(1)
    whole = (weights["ending"].T @ ending + weights["spread"].T @ spread) * (at.whole > 0)
    mean, last = np.split(weights["whole"].T[len(seen.table) :] @ whole, 2)
    first = (weights["second"].T @ flat(second)).reshape(at.first.shape)
    first += mean[:, None] / len(FACES)
    first += last[:, None] * seen.last_face
    first *= at.first > 0
    return {
        "first": flat(first) @ flat(seen.faces).T,
        "table": first.sum(1) @ seen.table.T,
        "whole": whole @ at.summary.T,
        "second": flat(second) @ flat(at.first).T,
        "spread": spread @ at.whole.T,
        "ending": ending @ at.whole.T,
        "raises": raises @ flat(at.second).T,
        "ends": ends @ at.ending.T,
    }


def new_weights(lot: Generator) -> Weights:
    seen = features(deal([Setting(2)], lot, is_alone=False).sight)
    faces, table = len(seen.faces), len(seen.table)
    inputs = {"first": faces, "table": table, "whole": table + 2 * UNITS}
    inputs |= dict.fromkeys(("second", "spread", "ending"), UNITS)
    weights = {name: lot.normal(0, size**-0.5, (UNITS, size)) for name, size in inputs.items()}
    weights |= {"raises": np.zeros((2 * len(STEP), UNITS)), "ends": np.zeros((4, UNITS))}
    return {name: part.astype(np.float32) for name, part in weights.items()}


class Learner:
    """Momentum with each layer's step made orthogonal (Muon), and a mean of the latest weights."""

    def __init__(self, weights: Weights) -> None:
        self.weights = {name: part.copy() for name, part in weights.items()}
        self.mean = {name: part.copy() for name, part in weights.items()}
        self._momentum = {name: np.zeros_like(part) for name, part in weights.items()}
        self._steps = 0

    def step(self, parts: Sequence[Weights], rate: float) -> None:
        self._steps += 1
        for name, momentum in self._momentum.items():
            gradient = sum(part[name] for part in parts)
            momentum += 0.2 * (gradient - momentum)
            self.weights[name] += rate * _orthogonal(momentum + gradient / 4)
            self.mean[name] += min(1, 16 / self._steps) * (self.weights[name] - self.mean[name])


def _orthogonal(step: Array) -> Array:
    step = step / (np.linalg.norm(step) + 1e-12)
    for _round in range(4):
        square = step @ step.T
        step = 3.4445 * step + (2.0315 * square @ square - 4.775 * square) @ step
    return step


def _merged(is_first: Array, first: Array, second: Array) -> Array:
    merged = np.empty((len(first), len(is_first)), np.float32)
    merged[:, is_first], merged[:, ~is_first] = first, second
    return merged
