"""The strong player's cards: a win that it can prove, or what its network and a search prefer."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from games.doudizhu import endgame
from games.doudizhu.arranging import groups, worthwhile
from games.doudizhu.blunders import sensible
from games.doudizhu.counting import wins_by_force
from games.doudizhu.memory import Memory
from games.doudizhu.plays import Play, answers
from games.doudizhu.policy import network
from games.doudizhu.policy.bodies import Array, number_of
from games.doudizhu.policy.positions import Moves, Positions

# The search sees all the cards of a guess, and so trusts a partner too much and a bluff too little.
# It only chooses among the network's favourites, and must overcome the gap between their scores.
_SEARCHED, _CLOSE, _TRUST = 3, 8, 0.02


def play(hand: int, memory: Memory, weights: Path = network.WEIGHTS) -> Play | None:
    if memory.to_beat and not answers(hand, memory.to_beat):
        return None
    moves = sensible(hand, memory)
    sure = [
        p
        for p in (*moves, *worthwhile(hand, memory.to_beat))
        if p and wins_by_force(p, hand, memory)
    ]
    if sure:
        return max(sure, key=lambda move: (_bombs_to_come(move, hand), move.size))
    if len(moves) == 1:
        return moves[0]
    liked = dict(zip(moves, scores(hand, memory, moves, weights).tolist(), strict=True))
    best, *others = sorted(liked, key=liked.__getitem__, reverse=True)[:_SEARCHED]
    close = [best, *(move for move in others if liked[move] > liked[best] - _CLOSE)]
    if len(close) > 1 and (chances := endgame.chances(hand, memory, close)):
        worth = [chance + _TRUST * liked[move] for move, chance in zip(close, chances, strict=True)]
        return close[worth.index(max(worth))]
    return best


def scores(
    hand: int, memory: Memory, moves: Sequence[Play | None], weights: Path = network.WEIGHTS
) -> Array:
    """The logarithms of the odds with which the network would choose each move."""
    at = Positions(np.array([memory.stock]))
    for body, cards in _columns(memory.moves).T[:, :, None]:
        at.note(body, cards)
    tried = Moves(np.zeros(len(moves), int), *_columns(moves))
    return network.scores(network.load(weights), np.array([hand]), at, tried)


def _columns(moves: Sequence[Play | None]) -> Array:
    bodies, cards = [*map(number_of, moves)], [move.cards if move else 0 for move in moves]
    return np.array([bodies, cards], np.int64)


def _bombs_to_come(play: Play, hand: int) -> int:
    """Each doubles a win."""
    return sum(later.is_bomb for later in (play, *groups(hand - play.cards)))
