"""The tools that train and measure the strong player, and what they find in the stored weights."""

import numpy as np
import pytest

from games.dice.features import features
from games.dice.network import forward, weights_for
from games.dice.strong import strong
from tools import dice_opponent
from tools.dice_learning import Setting, backward, deal, new_weights
from tools.dice_opponent import as_player, share_against_network, share_against_player
from tools.dice_response import Duel, network_player
from tools.exploit_dice import never_looks
from tools.train_dice import FIRST, train

pytestmark = pytest.mark.slow


@pytest.fixture
def lot():
    return np.random.default_rng(0)


def share_of_the_player(weights, setting, counts, search):
    duels = (Duel(network_player(weights), setting, counts, seat) for seat in (0, 1))
    ours, theirs = sum(list(duel.search(search))[-1][1] for duel in duels)
    return theirs / (ours + theirs)


def test_the_gradient_is_the_slope_of_the_network(lot):
    weights = {name: part.astype(float) for name, part in weights_for(3).items()}
    sight = deal([Setting(3, True, True)] * 4, lot, is_alone=False).sight
    seen = features(sight._replace(bids=np.array([[51, 53, 55, 57]])))
    at = forward(weights, seen)
    pulls = [lot.normal(size=output.shape) for output in at[-3:]]
    for name, gradient in backward(weights, seen, at, *pulls).items():
        nudge = 1e-7 * lot.normal(size=gradient.shape)
        moved = forward(weights | {name: weights[name] + nudge}, seen)
        rise = sum((p * (b - a)).sum() for p, a, b in zip(pulls, at[-3:], moved[-3:], strict=True))
        assert rise == pytest.approx((gradient * nudge).sum(), rel=1e-3), name


def test_play_in_batches_comes_to_what_the_rules_do_and_training_gains(lot):
    settings, rival = [Setting(3, True, True, True)], weights_for(3)
    novice = new_weights(lot)
    batched = share_against_network(novice, rival, settings, 4000, lot)
    singly = share_against_player(as_player(novice), strong, settings, 600, lot)
    assert abs(batched.mean - singly.mean) < batched.ci95 + singly.ci95
    trained = train(FIRST._replace(seats=(3,), steps=50, end=FIRST.start), novice, lot)
    assert share_against_network(trained, rival, settings, 4000, lot).mean < batched.mean - 0.3


def test_a_response_farms_a_player_that_stops_mixing_its_moves_but_not_the_strong_one():
    setting, weights = Setting(2), weights_for(2)
    assert share_of_the_player(dice_opponent.decided(weights), setting, (5, 5), 20) > 0.6
    assert share_of_the_player(weights, setting, (5, 5), 20) < 0.54


def test_strong_beats_a_player_who_never_looks(lot):
    assert share_against_player(never_looks, strong, [Setting(2)], 500, lot).mean > 1.1
