"""Fits the bids and doubles of Dou Dizhu's `strong` to the way that its network plays.

    OPENBLAS_NUM_THREADS=1 python -m tools.train_doudizhu_bidding [DEALS]

Each deal is played three times, with each seat as the landlord. That gives a hand's chance, and
what a landlord gains for any three classes of chance. Over those classes an auction is a small
game, which regret matching solves.
"""

import sys
from collections import defaultdict

import numpy as np

from games.doudizhu.auction import BY_GRABBING, BY_POINTS, after
from games.doudizhu.bidding import (
    CHANCES,
    NUMBERS,
    course_of,
    describe_doubling,
    describe_hands,
    predict,
)
from games.doudizhu.policy import network
from tools.doudizhu_selfplay import deal, landlords_gains

DEALS, ITERATIONS, RIDGE = 16_000, 400, 10
CLASSES = len(CHANCES) + 1
# People keep to no equilibrium, so a share of all moves is taken to come from a plain player, who
# is the likelier to bid the better the hand is. And no inference is worth a bid on a hopeless hand.
PLAIN_SHARE, HOPELESS = 0.5, 3
EAGERNESS = 1 / (1 + np.exp(10 * (0.5 - np.append(CHANCES, 1))))


def fit(described, has_won):
    """Logistic regression, by Newton's method."""
    inputs, weights = described.astype("f"), np.zeros(len(described), "f")
    ridge = RIDGE * np.eye(len(weights), dtype="f")
    for _step in range(6):
        chance = predict(weights, inputs)
        curve = inputs * (chance * (1 - chance)) @ inputs.T + ridge
        weights += np.linalg.solve(curve, inputs @ (has_won - chance) - ridge @ weights)
    return weights


def worth_by_class(classes, gains):
    """The landlord's gain times the odds of the three classes, the landlord's first."""
    seated = np.hstack([np.roll(classes, -landlord, axis=0) for landlord in range(3)])
    odds = np.zeros((CLASSES,) * 3)
    np.add.at(odds, tuple(seated), 1 / seated.shape[1])

    # Single cells have too few hands, so the gain is a smooth function of the classes.
    def terms(three):
        x, y, z = three / (CLASSES - 1) - 0.5
        powers = [(a, b, c) for a in range(4) for b in range(4 - a) for c in range(4 - a - b)]
        return np.stack([x**a * y**b * z**c for a, b, c in powers], axis=-1)

    smooth = np.linalg.lstsq(terms(seated), gains.ravel())[0]
    return odds * (terms(np.indices(odds.shape)) @ smooth)


class Solver:
    """Counterfactual regret minimisation. An array has an axis for each seat's class."""

    def __init__(self, worth):
        self.worth = [np.moveaxis(worth, range(3), np.roll(range(3), -seat)) for seat in range(3)]
        self.regrets, self.totals = {}, defaultdict(float)

    def solve(self, start):
        """For each course of the auction, the place in `legal` of the best move for each class."""
        for self.iteration in range(1, ITERATIONS + 1):
            self.values(start, np.ones((3, CLASSES)))
        return {auction: total.argmax(0) for auction, total in self.totals.items()}

    def values(self, auction, reach):
        if not auction.legal:
            shares = np.where(np.arange(3) == auction.leader, 2, -1) * auction.bid
            return np.multiply.outer(shares, self.worth[auction.leader])
        me = auction.seat
        regrets = self.regrets.setdefault(auction, np.zeros((len(auction.legal), CLASSES)))
        mix = (regrets + 1e-12) / (regrets + 1e-12).sum(0)
        self.totals[auction] += self.iteration * mix
        plain = [*[EAGERNESS / (len(mix) - 1)] * (len(mix) - 1), 1 - EAGERNESS]
        seen, later = (1 - PLAIN_SHARE) * mix + PLAIN_SHARE * np.array(plain), []
        for move, share in zip(auction.legal, seen, strict=True):
            further = reach.copy()
            further[me] *= share
            later.append(self.values(after(auction, move), further))
        later, others = np.array(later), [seat for seat in range(3) if seat != me]
        theirs = [part for seat in others for part in (reach[seat], [seat])]
        mine = np.einsum(later[:, me], [3, 0, 1, 2], *theirs, [3, me])
        mine[:-1, :HOPELESS] = mine[-1, :HOPELESS] - 1
        np.maximum(0, regrets + mine - (mix * mine).sum(0), out=regrets)
        return np.einsum(later, [3, 4, 0, 1, 2], seen, [3, me], [4, 0, 1, 2])


def hold_auctions(start, table, classes):
    """The landlord and the stake of each deal."""
    ends = []
    for three in classes.T:
        auction = start
        while auction.legal:
            auction = after(auction, auction.legal[table[auction][three[auction.seat]]])
        ends.append((auction.leader, auction.bid))
    return np.array(ends).T


def fit_doubling(hands, stock, gains, landlord, stake):
    deals = np.arange(len(stake)) % len(stock)
    deals, landlord, stake = deals[stake > 0], landlord[stake > 0], stake[stake > 0]
    stock, has_won = stock[deals], gains[landlord, deals] > 0
    described = describe_doubling(hands[landlord, deals] + stock, stock, stake, 0 * stake)
    weights = fit(described, has_won)
    # Many people never double, so a landlord who does not may be strong all the same.
    ever_doubles = np.random.default_rng(2).random(len(stake)) > PLAIN_SHARE
    doubles = ever_doubles & (predict(weights, described) > 0.5)
    peasants = [
        describe_doubling(hands[(landlord + step) % 3, deals], stock, stake, doubles)
        for step in (1, 2)
    ]
    return {"landlord": weights, "peasant": fit(np.hstack(peasants), np.tile(~has_won, 2))}


def numbers_for(hands, stock, gains):
    described = describe_hands(hands.ravel())
    numbers, ends = {"bidder": fit(described, gains.ravel() > 0)}, []
    classes = CHANCES.searchsorted(predict(numbers["bidder"], described)).reshape(hands.shape)
    worth = worth_by_class(classes, gains)
    for start in (BY_POINTS, BY_GRABBING):
        table = Solver(worth).solve(start)
        ends.append(hold_auctions(start, table, classes))
        for auction, moves in table.items():
            numbers[course_of(auction.said, is_grabbing=start is BY_GRABBING)] = moves
    return numbers | fit_doubling(hands, stock, gains, *np.hstack(ends))


def main(deals=DEALS):
    hands, stock = deal(int(deals), np.random.default_rng(1))
    gains = landlords_gains(hands, stock, [network.load()] * 3)
    np.savez_compressed(NUMBERS, **numbers_for(hands, stock, gains))


if __name__ == "__main__":
    main(*sys.argv[1:])
