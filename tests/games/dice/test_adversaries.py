"""The tools that train and measure the strong player, and what they find in the stored weights."""

import numpy as np
import pytest

from games.dice import GAME, strategy
from games.dice.bids import Bid, printed
from games.dice.features import features
from games.dice.network import forward, weights_for
from games.dice.strategy import CHALLENGES, file_of, remembered
from games.dice.strong import mix, strong
from tests.support.dice import BAR, after
from tools import dice_opponent
from tools.dice_learning import Setting, backward, deal, new_weights
from tools.dice_opponent import as_player, share_against_network, share_against_player
from tools.dice_response import Duel, hands_of, network_player, searched, share_of, strong_player
from tools.exploit_dice import never_looks
from tools.solve_dice import Solver
from tools.train_dice import FIRST, train

pytestmark = pytest.mark.slow


@pytest.fixture
def lot():
    return np.random.default_rng(0)


def share_of_the_player(player, is_bar, counts=(5, 5)):
    *_earlier, (_searched, by_seat) = searched(player, Setting(2, is_bar, is_bar), counts, 60)
    return share_of(sum(by_seat))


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


def test_a_response_farms_a_player_that_stops_mixing_its_moves():
    decided = network_player(dice_opponent.decided(weights_for(2)))
    assert share_of_the_player(decided, is_bar=False, counts=(3, 3)) > 0.6


@pytest.mark.parametrize("is_bar", [False, True])
def test_a_short_search_finds_little_against_the_stored_table(is_bar):
    assert share_of_the_player(strong_player, is_bar) < 0.52


@pytest.mark.parametrize("is_bar", [False, True])
@pytest.mark.parametrize("counts", [(1, 3), (3, 3), (2, 4)])
def test_nor_does_it_farm_the_duel_that_ends_a_knockout(is_bar, counts):
    assert share_of_the_player(strong_player, is_bar, counts) < 0.54


@pytest.mark.parametrize("moves", ["0 3 5", "0 3 5, 1 3 2 zhai, 0 6 5 fei", "0 8 5"])
def test_the_response_faces_the_player_that_people_do(moves):
    state = after("13556", "22455", moves=moves, **BAR)
    view, duel = GAME.view(state, 1), Duel(strong_player, Setting(2, True, True), (5, 5), 1)
    [found] = strong_player(duel, [view.bids], np.array([hands_of(5)[0].index(view.dice)]))
    names = [*(printed(bid, view.bid) for bid in found.raises), "challenge", "chop"]
    assert mix(view) == {n: rate for n, rate in zip(names, found.shares[:, 0], strict=True) if rate}


def test_the_solver_soon_learns_to_challenge_what_is_unlikely(lot, tmp_path):
    solver = Solver("classic", (5, 5))
    for number in range(1, 16):
        solver.round(number, lot)
    solver.save(tmp_path)
    table = np.load(tmp_path / file_of("classic", 5, 5))

    def challenged(number):
        is_wanted = table["keys"] == remembered([Bid(number, 4, True)])
        rows, moves = table["rows"][is_wanted][:-1], table["moves"][is_wanted][:-1]
        [row] = rows[moves == CHALLENGES] / rows.sum(0)
        return row @ hands_of(5)[1]

    assert challenged(2) < 0.2 < 0.7 < challenged(6)


def test_the_solver_closes_in_where_the_seats_have_unequal_dice(lot, tmp_path, monkeypatch):
    def share_after(rounds):
        for number in rounds:
            solver.round(number, lot)
        solver.save(tmp_path)
        strategy._load.cache_clear()
        return share_of_the_player(strong_player, is_bar=True, counts=(1, 2))

    solver = Solver("bar", (1, 2))
    monkeypatch.setattr(strategy, "FOLDER", tmp_path)
    try:
        assert share_after(range(1, 3)) > 0.6 > 0.54 > share_after(range(3, 100))
    finally:
        strategy._load.cache_clear()


def test_strong_beats_a_player_who_never_looks(lot):
    assert share_against_player(never_looks, strong, [Setting(2)], 500, lot).mean > 1.1
