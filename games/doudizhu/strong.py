"""The strong player's cards: it takes a win that it can prove, and otherwise asks its network."""

from collections.abc import Sequence

import numpy as np

from games.doudizhu.arranging import groups, worthwhile
from games.doudizhu.blunders import sensible
from games.doudizhu.counting import wins_by_force
from games.doudizhu.memory import Memory
from games.doudizhu.plays import Play, answers
from games.doudizhu.policy import network
from games.doudizhu.policy.bodies import Array, number_of
from games.doudizhu.policy.positions import Moves, Positions


def play(hand: int, memory: Memory) -> Play | None:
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
    return moves[int(scores(hand, memory, moves).argmax()) if len(moves) > 1 else 0]


def scores(hand: int, memory: Memory, moves: Sequence[Play | None]) -> Array:
    """The logarithms of the odds with which the network would choose each move."""
    at = Positions(np.array([memory.stock]))
    for body, cards in _columns(memory.moves).T[:, :, None]:
        at.note(body, cards)
    tried = Moves(np.zeros(len(moves), int), *_columns(moves))
    return network.scores(network.load(), np.array([hand]), at, tried)


def _columns(moves: Sequence[Play | None]) -> Array:
    bodies, cards = [*map(number_of, moves)], [move.cards if move else 0 for move in moves]
    return np.array([bodies, cards], np.int64)


def _bombs_to_come(play: Play, hand: int) -> int:
    """Each doubles a win."""
    return sum(later.is_bomb for later in (play, *groups(hand - play.cards)))
