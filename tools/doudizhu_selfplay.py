"""Plays many hands of Dou Dizhu at once, from after the bidding."""

import numpy as np

from games.doudizhu.memory import LANDLORD
from games.doudizhu.plays import ALL_CARDS, pack, spell
from games.doudizhu.policy.candidates import candidates
from games.doudizhu.policy.network import scores
from games.doudizhu.policy.positions import Positions

_DECK = np.array([pack(card) for card in spell(ALL_CARDS)])


def deal(count, dice):
    """Three rows of 17 cards, and a row of stocks."""
    decks = dice.permuted(np.tile(_DECK, (count, 1)), axis=1)
    *hands, stock = np.add.reduceat(decks, [0, 17, 34, 51], axis=1).T
    return np.array(hands), stock


def starts_of(position):
    """Where each position's moves begin."""
    return np.flatnonzero(np.diff(position, prepend=-1))


def best_of(values, position):
    return np.lexsort((-values, position))[starts_of(position)]


def greedy(layers):
    def choose(_numbers, hands, at, moves):
        return best_of(scores(layers, hands[at.turn], at, moves), moves.position)

    return choose


def play(hands, stock, choosers):
    """For each hand, 1 if the landlord wins or else -1, and the number of bombs.

    The chooser of the player on turn is asked only where there is a choice. It is given the
    numbers of those hands, all their cards, the positions and the moves, and picks rows of these.
    """
    hands, at, numbers = hands.copy(), Positions(stock), np.arange(len(stock))
    hands[LANDLORD] += stock
    winner, bombs = np.zeros((2, len(stock)), int)
    while len(numbers):
        me = at.turn
        moves = candidates(hands[me], at.counts[me], at.to_beat)
        chosen = starts_of(moves.position)
        is_open = np.bincount(moves.position) > 1
        [last] = (moves.cards == hands[me, moves.position]).nonzero()
        chosen[moves.position[last]], is_open[moves.position[last]] = last, False
        if is_open.any():
            [asked], [rows] = is_open.nonzero(), is_open[moves.position].nonzero()
            some = moves.only(rows)
            some = some._replace(position=np.cumsum(is_open)[some.position] - 1)
            chosen[asked] = rows[
                choosers[me](numbers[asked], hands[:, asked], at.only(asked), some)
            ]
        at.note(moves.body[chosen], moves.cards[chosen])
        hands[me] -= moves.cards[chosen]
        is_over = hands[me] == 0
        winner[numbers[is_over]] = 1 if me == LANDLORD else -1
        bombs[numbers[is_over]] = at.bombs[is_over]
        [going] = (~is_over).nonzero()
        hands, at, numbers = hands[:, going], at.only(going), numbers[going]
    return winner, bombs


def landlords_gains(hands, stock, layers):
    """At a stake of 1, for each seat in turn as the landlord. A spring is not counted."""
    gains = np.zeros(hands.shape, int)
    for landlord in range(len(hands)):
        for some in np.array_split(np.arange(len(stock)), len(stock) // 1000 + 1):
            seated = np.roll(hands[:, some], -landlord, axis=0)
            winner, bombs = play(seated, stock[some], [greedy(layers)] * 3)
            gains[landlord, some] = winner << bombs
    return gains
