"""An opponent that is trained against one player of Dou Dizhu, to take as much from it as it can.

Its network starts as the player's own, and learns on against a frozen copy, as the landlord and as
both peasants. Its bids and doubles are then fitted to the player's, from the last backwards.
"""

from typing import NamedTuple

import numpy as np

from games.doudizhu import GAME, bidding
from games.doudizhu.memory import LANDLORD
from tools.doudizhu_learning import Network
from tools.doudizhu_selfplay import greedy, points, seated
from tools.train_doudizhu import HANDS_A_ROUND, Pace, Trainer

_FEWEST_DEALS = 60  # after a rarer course of the bidding, it speaks as the player does
_ANY_DEAL = GAME.deal(GAME.deck({}), 3, {})  # the rules of the bidding look at no card
_WATCHING = 0.15  # the share of the rounds in which only the new critic learns
_POLICY_PACE = 0.25  # of that of a network which starts from nothing


def either_side(hands):
    """By seat and hand: the landlord's seat in every other hand, and both peasants' in the rest."""
    return (np.arange(3)[:, None] == LANDLORD) == (np.arange(hands) % 2 == 0)


def train_cards(frozen, rounds, dice):
    trainer = Trainer(dice, Network(frozen))
    choosers = seated(trainer.choose, greedy(frozen), either_side(HANDS_A_ROUND))
    for done in np.arange(1, rounds + 1) / rounds:
        pace = Pace.when(1 - done)
        policy = pace.policy * _POLICY_PACE * (done > _WATCHING)
        trainer.round(Pace(policy, pace.critic, Pace.when((1 - done) / 3).entropy), choosers)
    return trainer.policy


class Deals(NamedTuple):
    """The last axis is the deal."""

    hands: np.ndarray
    stock: np.ndarray
    gains: np.ndarray  # of each seat, if it is the landlord

    def only(self, which):
        return Deals(*(part[..., which] for part in self))

    def moved_to(self, seat):
        """With the first seat's cards in this one."""
        return Deals(np.roll(self.hands, seat, 0), self.stock, np.roll(self.gains, seat, 0))


class Bidder:
    """After each course of the bidding, it expects of each move a curve in its hand's chance."""

    def __init__(self):
        self.curves = {}

    def __call__(self, view, legal):
        return legal[self._choices(view, legal, np.array([bidding.chance(view)]))[0]]

    def points(self, options, deals, *, learns=False):
        """What the first hand of each deal gains against `strong`: the mean of the three seats."""
        seats = range(3)
        return sum(self._after((), options, s, deals.moved_to(s), learns) for s in seats) / 3

    def _after(self, said, options, seat, deals, learns):
        state = GAME.start(_ANY_DEAL, options)
        for move in said:
            state.make(move)
        if state.phase == "play" or not state.waiting:
            return points(state, deals.gains)[seat]
        [speaker], legal = state.waiting, state.legal
        view = GAME.view(state, speaker)
        hands = deals.hands[speaker] + deals.stock * (speaker == state.landlord)
        chances = bidding.chances(view, hands, deals.stock)
        if learns and speaker == seat and len(hands) >= _FEWEST_DEALS:
            worths = [self._after((*said, move), options, seat, deals, learns) for move in legal]
            self.curves[_course(view)] = np.linalg.lstsq(_powers(chances), np.transpose(worths))[0]
            return np.choose(self._choices(view, legal, chances), worths)
        choices = (self._choices if speaker == seat else _usual_choices)(view, legal, chances)
        worth = np.zeros(len(hands))
        for choice in np.unique(choices):
            some = deals.only(is_made := choices == choice)
            worth[is_made] = self._after((*said, legal[choice]), options, seat, some, learns)
        return worth

    def _choices(self, view, legal, chances):
        """Places in `legal`."""
        if (curves := self.curves.get(_course(view))) is None:
            return _usual_choices(view, legal, chances)
        return (_powers(chances) @ curves).argmax(1)


def _usual_choices(view, legal, chances):
    return np.array([legal.index(bidding.move_for(chance, view, legal)) for chance in chances])


def _course(view):
    return view.rules, view.seat, view.auction.said, view.doubled


def _powers(chances):
    return np.vander(chances - 0.5, 3)
