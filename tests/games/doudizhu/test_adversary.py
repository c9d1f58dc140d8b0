"""The opponent that is trained against the strong player."""

import numpy as np
import pytest

from games.doudizhu import GAME, bidding
from games.doudizhu.deck import ranks_of
from games.doudizhu.policy import network
from tools.doudizhu_opponent import Bidder, Deals, either_side
from tools.doudizhu_selfplay import deal, greedy, play, points, seated
from tools.duel_doudizhu import PRESETS, new_deals


def test_two_networks_that_share_the_seats_play_as_each_would_alone():
    own = network.load()
    worst = [*own[:-1], -own[-1]]
    hands, stock = deal(20, np.random.default_rng(0))
    mixed, _bombs = play(hands, stock, seated(greedy(own), greedy(worst), either_side(20)))
    as_landlord, _bombs = play(hands[:, ::2], stock[::2], [*map(greedy, (own, worst, worst))])
    as_peasants, _bombs = play(hands[:, 1::2], stock[1::2], [*map(greedy, (worst, own, own))])
    assert [mixed[::2].tolist(), mixed[1::2].tolist()] == [[*as_landlord], [*as_peasants]]
    assert as_landlord.mean() > 0 > as_peasants.mean()


@pytest.mark.parametrize("preset", PRESETS)
def test_bidding_on_many_deals_at_once_comes_to_what_the_rules_do(preset):
    deals, gains = new_deals(12, 1), np.random.default_rng(0).integers(-4, 5, (3, 12))
    piles = np.array([[*map(ranks_of, (*deal.hands, deal.stock))] for deal in deals]).T
    expected = np.zeros(len(deals))
    for seat in range(3):
        for number, dealt in enumerate(deals):
            hands = dealt.hands[-seat:] + dealt.hands[:-seat]
            state = GAME.start(dealt._replace(hands=hands), PRESETS[preset])
            while state.waiting and state.phase != "play":
                state.make(bidding.speak(GAME.view(state, *state.waiting), state.legal))
            expected[number] += points(state, np.roll(gains[:, number], seat))[seat] / 3
    found = Bidder().points(PRESETS[preset], Deals(piles[:3], piles[3], gains))
    assert found == pytest.approx(expected)


def test_a_bidder_that_always_wins_learns_to_raise_the_stake():
    hands, stock = deal(300, np.random.default_rng(0))
    deals, bidder = Deals(hands, stock, np.repeat([[1], [-1], [-1]], 300, axis=1)), Bidder()
    bidder.points(PRESETS["classic"], deals, learns=True)
    state = GAME.start(new_deals(1, 1)[0], PRESETS["classic"])
    assert bidder(GAME.view(state, 0), state.legal) == "bid 3"
    usual, learnt = (one.points(PRESETS["grab"], deals).mean() for one in (Bidder(), bidder))
    assert usual == learnt < bidder.points(PRESETS["grab"], deals, learns=True).mean() / 2
