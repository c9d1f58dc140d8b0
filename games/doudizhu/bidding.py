"""The strong player's bids and doubles. `tools/train_doudizhu_bidding.py` writes their numbers.

A logistic model gives a hand's chance as the landlord, and a table gives the move for that chance
after each course of the auction. A seat doubles if a like model makes its side the favourite.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from games.doudizhu.deck import ranks_of
from games.doudizhu.plays import ALL_CARDS
from games.doudizhu.policy.arranging import arrange
from games.doudizhu.policy.bodies import Array
from games.doudizhu.policy.features import describe_cards, describe_control, each_card, steps
from games.doudizhu.view import DouDizhuView

NUMBERS = Path(__file__).with_name("policy") / "bidding.npz"
CHANCES = np.array([0.1, 0.2, 0.3, 0.36, 0.42, 0.48, 0.54, 0.6, 0.66, 0.72, 0.8, 0.9])


def speak(view: DouDizhuView, legal: Sequence[str]) -> str:
    return move_for(chance(view), view, legal)


def move_for(its_chance: float, view: DouDizhuView, legal: Sequence[str]) -> str:
    if view.phase == "double":
        return "double" if its_chance > 0.5 else "pass"
    course = course_of(view.auction.said, is_grabbing=view.rules.grabbing)
    return legal[int(_numbers()[course][CHANCES.searchsorted(its_chance)])]


def chance(view: DouDizhuView) -> float:
    """Of winning: as the landlord while there is none, and then on the seat's own side."""
    return float(chances(view, np.array([view.hand]), np.array([ranks_of(view.stock)]))[0])


def chances(view: DouDizhuView, hands: Array, stocks: Array) -> Array:
    """The same for other cards, where the bidding stands as in this view."""
    if view.landlord is None:
        return predict(_numbers()["bidder"], describe_hands(hands))
    side = "landlord" if view.seat == view.landlord else "peasant"
    told = np.repeat([[view.stake], [view.landlord in view.doubled]], len(hands), axis=1)
    return predict(_numbers()[side], describe_doubling(hands, stocks, *told))


def course_of(said: Sequence[str], *, is_grabbing: bool) -> str:
    return ", ".join(["grabbing" if is_grabbing else "points", *said])


def describe_hands(hands: Array) -> Array:
    arranged = arrange(hands)
    control = describe_control(hands, arranged, ALL_CARDS - hands)
    return np.vstack([hands > 0, each_card(hands), describe_cards(hands, arranged), control])


def describe_doubling(hands: Array, stock: Array, stake: Array, has_doubled: Array) -> Array:
    told = [each_card(stock), steps(stake, 2, 3, 4, 8), has_doubled > 0]
    return np.vstack([describe_hands(hands), *told])


def predict(weights: Array, described: Array) -> Array:
    chances: Array = 1 / (1 + np.exp(-(weights @ described)))
    return chances


@cache
def _numbers() -> dict[str, Array]:
    with np.load(NUMBERS) as stored:
        return dict(stored)
