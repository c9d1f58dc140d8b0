"""An opponent that is trained against one player, to take as small a share of forfeits as it can.

It starts as the strong player, plays one seat by lot among copies of its rival, and in the end
makes only its best moves. It never challenges out of turn.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from games.dice import GAME
from games.dice.bids import CHALLENGE, FACES, meant
from games.dice.features import CODES, Array, Features, Sight, features
from games.dice.house import House
from games.dice.network import Weights, forward, shares, softmax
from games.dice.rules import Hand
from games.dice.strong import draw, network_mix
from games.dice.view import DiceView
from games.game import Player
from tools.dice_learning import Learner, Setting, backward, deal, forfeits, gradients, play

_BATCH = 2000


class Share(NamedTuple):
    """Of a fair share of the forfeits, with half the width of its 95% interval."""

    mean: float
    ci95: float

    @classmethod
    def of(cls, own: Array, fair: Array) -> "Share":
        mean = own.sum() / fair.sum()
        return cls(mean, 1.96 * (own - mean * fair).std() / fair.mean() / len(own) ** 0.5)

    def __str__(self) -> str:
        return f"{100 * self.mean:.0f}% ± {100 * self.ci95:.0f}"


def train(
    start: Weights, rival: Weights, settings: Sequence[Setting], steps: int, lot: Generator
) -> Weights:
    learner = Learner(_sharpened(start, 0.5))  # so that it tries what the player has given up
    for variety, rate in np.geomspace((0.06, 0.005), (0.005, 0.0007), steps).tolist():
        deals = deal(lot.choice(settings, _BATCH), lot, is_alone=True)
        turns = play(deals, learner.weights, partial(shares, rival), lot, straying=0.02)
        learner.step(list(gradients(learner.weights, deals, turns, variety)), rate)
    return learner.mean


def decided(weights: Weights) -> Weights:
    """The same network, making only the moves that it likes best."""
    return _sharpened(weights, 100)


def _sharpened(weights: Weights, times: float) -> Weights:
    return {**weights, "raises": times * weights["raises"], "ends": times * weights["ends"]}


def share_against_network(
    own: Weights, rival: Weights, settings: Sequence[Setting], hands: int, lot: Generator
) -> Share:
    taken, fair = [], []
    for _batch in range(0, hands, _BATCH):
        deals = deal(lot.choice(settings, _BATCH), lot, is_alone=True)
        each = forfeits(play(deals, own, partial(shares, rival), lot))[0]
        taken.append((each * deals.learners).sum(0))
        fair.append(each.sum(0) / np.count_nonzero(deals.sight.counts, axis=0))
    return Share.of(np.concatenate(taken), np.concatenate(fair))


def share_against_player(
    own: Player[DiceView],
    rival: Player[DiceView],
    settings: Sequence[Setting],
    hands: int,
    lot: Generator,
) -> Share:
    """Through the game's own rules, a move at a time."""
    taken, fair = [], []
    for seat, result in _hands(own, rival, settings, hands, lot):
        taken.append(result[seat])
        fair.append(sum(result) / len(result))
    return Share.of(np.array(taken), np.array(fair))


def as_player(weights: Weights) -> Player[DiceView]:
    return lambda view, legal, dice: draw(network_mix(view, weights), dice)


def imitate(
    start: Weights, rival: Player[DiceView], settings: Sequence[Setting], hands: int, lot: Generator
) -> Weights:
    """A network that plays like a rival which is too slow to train against, under classic rules."""
    by_length: dict[int, list[tuple[DiceView, int]]] = defaultdict(list)

    def watched(view: DiceView, legal: Sequence[str], dice: Random) -> str:
        move = rival(view, legal, dice)
        code = -1 if move == CHALLENGE else CODES[meant(move, view.bid)]
        by_length[len(view.bids)].append((view, code))
        return move

    for _hand in _hands(as_player(start), watched, settings, hands, lot):
        pass
    lessons = [_lesson(*zip(*moves, strict=True)) for moves in by_length.values()]
    seen = Features(
        *(np.concatenate(part, -1) for part in zip(*(s for s, _ in lessons), strict=True))
    )
    made = np.hstack([made for _seen, made in lessons])
    learner = Learner(start)
    for rate in np.geomspace(0.01, 0.001, 400).tolist():
        drawn = lot.choice(np.flatnonzero(made.any(0)), 256)
        batch = seen.only(drawn)
        layers = forward(learner.weights, batch)
        pull = made[:, drawn] - softmax(layers.moves, batch.allowed)
        rest = np.zeros_like(layers.counters), np.zeros_like(layers.values)
        learner.step([backward(learner.weights, batch, layers, pull, *rest)], rate)
    return learner.mean


def _lesson(views: Sequence[DiceView], codes: Sequence[int]) -> tuple[Features, Array]:
    seen = features(Sight.of(views))
    made = np.vstack([seen.raises == codes, np.array(codes) < 0, np.zeros(len(codes), bool)])
    return seen, made & seen.allowed


def _hands(
    own: Player[DiceView],
    rival: Player[DiceView],
    settings: Sequence[Setting],
    hands: int,
    lot: Generator,
) -> Iterator[tuple[int, Sequence[int]]]:
    """The seat of `own` in each hand, and the result."""
    deals, dice = deal(lot.choice(settings, hands), lot, is_alone=True), Random(lot.bytes(8))
    for number, own_seat in enumerate(deals.learners.argmax(0).tolist()):
        rules = {"zhai": deals.sight.has_zhai[number], "chop": deals.sight.has_chop[number]}
        rolled = [np.repeat(FACES, faces) for faces in deals.dice[..., number] if faces.any()]
        hand = Hand(rolled, House.of({name: "on" for name in rules if rules[name]}))
        while (result := GAME.result(hand)) is None:
            [seat] = hand.waiting
            player = own if seat == own_seat else rival
            hand.make(seat, player(hand.view(seat), hand.legal(seat), dice))
        yield own_seat, result
