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


def ask(chooser, is_asked, numbers, hands, at, moves):
    """The rows of the moves that it picks in some of the hands."""
    [asked], [rows] = is_asked.nonzero(), is_asked[moves.position].nonzero()
    if not len(asked):
        return rows
    some = moves.only(rows)
    some = some._replace(position=np.cumsum(is_asked)[some.position] - 1)
    return rows[chooser(numbers[asked], hands[:, asked], at.only(asked), some)]


def seated(own, rival, is_own):
    """Choosers for `play`. `is_own` says who has each seat of each hand, from the landlord's on."""

    def choose(numbers, hands, at, moves):
        chosen, is_mine = np.zeros(len(numbers), int), is_own[at.turn, numbers]
        for chooser, is_asked in ((own, is_mine), (rival, ~is_mine)):
            chosen[is_asked] = ask(chooser, is_asked, numbers, hands, at, moves)
        return chosen

    return [choose] * 3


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
        chosen[is_open] = ask(choosers[me], is_open, numbers, hands, at, moves)
        at.note(moves.body[chosen], moves.cards[chosen])
        hands[me] -= moves.cards[chosen]
        is_over = hands[me] == 0
        winner[numbers[is_over]] = 1 if me == LANDLORD else -1
        bombs[numbers[is_over]] = at.bombs[is_over]
        [going] = (~is_over).nonzero()
        hands, at, numbers = hands[:, going], at.only(going), numbers[going]
    return winner, bombs


def landlords_gains(hands, stock, networks):
    """At a stake of 1, for each seat in turn as the landlord. A spring is not counted."""
    gains = np.zeros(hands.shape, int)
    for landlord in range(len(hands)):
        choosers = [*map(greedy, networks[landlord:] + networks[:landlord])]
        for some in np.array_split(np.arange(len(stock)), len(stock) // 1000 + 1):
            winner, bombs = play(np.roll(hands[:, some], -landlord, axis=0), stock[some], choosers)
            gains[landlord, some] = winner << bombs
    return gains


def points(state, gains):
    """By seat and deal, once the bidding and the doubling have gone as in this state."""
    if state.landlord is None:
        return 0 * gains
    stakes = np.where(np.arange(3) == state.landlord, 1, -1) * state.stakes
    return np.multiply.outer(stakes, gains[state.landlord])
