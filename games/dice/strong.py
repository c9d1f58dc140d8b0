"""Mixes its moves, so that its bids do not show its dice: by a solved table, or by a network."""

from collections.abc import Sequence
from random import Random

import numpy as np

from games.dice.bids import ACCEPT, CHALLENGE, CHOP, COUNTER, STAKES, Bid, meant, printed
from games.dice.features import BIDS, CODES, Array, Sight, features
from games.dice.network import Weights, shares, weights_for
from games.dice.odds import chance_true
from games.dice.strategy import HANDS, solved
from games.dice.view import DiceView

_SOUND = 0.15  # a review lets this many more forfeits pass, by the odds


def strong(view: DiceView, legal: Sequence[str], dice: Random) -> str:
    return draw(mix(view), dice)


def draw(moves: dict[str, float], dice: Random) -> str:
    return dice.choices(list(moves), list(moves.values()))[0]


def mix(view: DiceView) -> dict[str, float]:
    """The moves that it makes here, each with how often."""
    assert view.seat is not None
    if found := solved(view.bids, view.counts, view.seat, view.house.zhai, view.house.chop):
        hand = HANDS[view.dice]
        if view.doubt:
            return _answers(float(found.counters[hand]))
        if moves := _moves(view, found.raises, found.shares[:, hand]):
            return moves
    return network_mix(view, weights_for(len(view.counts)))


def network_mix(view: DiceView, weights: Weights) -> dict[str, float]:
    if view.doubt:
        return _answers(_counter_rate(view, weights))
    seen = features(Sight.of([view]))
    raises = [BIDS[code] for code in seen.raises[:, 0].tolist()]
    return _moves(view, raises, shares(weights, seen)[0][:, 0])


def regret(view: DiceView, made: str, advised: str) -> float:
    """A move that it makes itself is sound, as is one that the odds put little behind."""
    added = _risk(view, made) - _risk(view, advised)
    return added if added > _SOUND and made not in mix(view) else 0


def _moves(view: DiceView, raises: Sequence[Bid], rates: Array) -> dict[str, float]:
    moves = (*(printed(bid, view.bid) for bid in raises), CHALLENGE, CHOP)
    return {move: rate for move, rate in zip(moves, rates.tolist(), strict=True) if rate}


def _answers(counter: float) -> dict[str, float]:
    return {move: rate for move, rate in ((ACCEPT, 1 - counter), (COUNTER, counter)) if rate}


def _counter_rate(view: DiceView, weights: Weights) -> float:
    """The network settles this as it bids. A bid that it would not have weighed is a person's."""
    assert view.bid
    if chance_true(view, view.bid) == 1:
        return 1
    seen = features(Sight.of([view._replace(bids=view.bids[:-1])]))
    moves, counters = shares(weights, seen)
    is_made = (seen.raises == CODES[view.bid]) & (moves[: len(counters)] > 0)
    return float(np.max(counters, where=is_made, initial=0))


def _risk(view: DiceView, move: str) -> float:
    """The forfeits to expect if the cups were lifted on this move, less those to be handed out."""
    if move.startswith("bid"):
        return 1 - chance_true(view, meant(move, view.bid))
    assert view.bid
    chance, stake = chance_true(view, view.bid), STAKES[ACCEPT if move == CHOP else move]
    losing = 1 - chance if view.doubt else chance
    return losing + (stake - 1) * (losing - (1 - losing) / (len(view.counts) - 1))
