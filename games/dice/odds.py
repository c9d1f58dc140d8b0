"""The odds of the dice alone, which take no account of what anybody has bid."""

from functools import cache
from math import comb

from games.dice.bids import Bid
from games.dice.view import DiceView


@cache
def at_least(count: int, dice: int, is_wild: bool) -> float:
    """The chance that so many of these dice count for a face."""
    if count <= 0:
        return 1
    sides = 1 + is_wild
    ways = sum(comb(dice, n) * sides**n * (6 - sides) ** (dice - n) for n in range(count, dice + 1))
    return float(ways / 6**dice)


def chance_true(view: DiceView, bid: Bid) -> float:
    return at_least(bid.number - bid.held(view.dice), view.unseen, bid.is_wild)
