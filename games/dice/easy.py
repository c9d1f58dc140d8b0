"""A beginner: it counts on average luck, bids what it holds most of, and never bluffs."""

from collections.abc import Sequence
from random import Random

from games.dice.bids import ACCEPT, CHALLENGE, COUNTER, Bid, printed
from games.dice.odds import chance_true
from games.dice.view import DiceView

_FAR_FETCHED = 0.1  # the chance of a bid that even a beginner would neither make nor let pass


def easy(view: DiceView, legal: Sequence[str], dice: Random) -> str:
    def to_spare(bid: Bid) -> float:
        return bid.held(view.dice) + view.unseen * (1 + bid.is_wild) / 6 - bid.number

    last = view.bid
    best = max(view.lowest_bids, key=lambda bid: chance_true(view, bid), default=None)
    if last is None:
        assert best
        return printed(best, None)
    chance = chance_true(view, last)
    if view.doubt:
        return COUNTER if chance == 1 else ACCEPT
    if chance < _FAR_FETCHED:
        return view.house.doubts[-1]
    if best is None or (chance < 1 and chance_true(view, best) < _FAR_FETCHED):
        return CHALLENGE
    if to_spare(last) < dice.uniform(-1, 0):
        return CHALLENGE
    return printed(best, last)
