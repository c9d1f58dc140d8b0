"""What everybody has seen of many hands, in which the same player is on turn."""

from typing import NamedTuple

import numpy as np

from games.doudizhu.memory import LANDLORD
from games.doudizhu.plays import ALL_CARDS, RANKS
from games.doudizhu.policy.bodies import HEIGHT, IS_BOMB, LENGTH, PASS, SIZE, WIDTH, Array


class Moves(NamedTuple):
    """Sorted by their position."""

    position: Array
    body: Array
    cards: Array

    def only(self, rows: Array) -> "Moves":
        return Moves(*(column[rows] for column in self))


class Positions:
    """The last axis is the hand. Players are numbered in playing order from the landlord."""

    def __init__(self, stock: Array) -> None:
        self.turn = LANDLORD
        self.stock = stock
        self.to_beat, self.owner, self.bombs = np.zeros((3, len(stock)), np.int64)
        self.played, self.last_play, self.last_lead = np.zeros((3, 3, len(stock)), np.int64)
        self.counts = np.repeat([[20], [17], [17]], len(stock), axis=1)
        # By player and width, the lowest rank of the other side's that they let pass.
        self.declined = np.full((3, 5, len(stock)), len(RANKS) + 1)

    @property
    def others(self) -> tuple[int, int]:
        """The next player and the previous one."""
        return (self.turn + 1) % 3, (self.turn + 2) % 3

    @property
    def unplayed(self) -> Array:
        cards: Array = ALL_CARDS - self.played.sum(0)
        return cards

    def note(self, body: Array, cards: Array) -> None:
        """A move of the player on turn in each hand."""
        me, table, plays = self.turn, self.to_beat, body != PASS
        is_rivals = (self.owner == LANDLORD) != (me == LANDLORD)
        [lets] = (~plays & is_rivals & (LENGTH[table] == 1)).nonzero()
        np.minimum.at(self.declined[me], (WIDTH[table[lets]], lets), HEIGHT[table[lets]])
        self.played[me] += cards
        self.counts[me] -= SIZE[body]
        self.bombs += IS_BOMB[body]
        np.copyto(self.last_lead[me], body, where=table == PASS)
        np.copyto(self.last_play[me], body, where=plays)
        self.owner[plays], self.turn = me, (me + 1) % 3
        self.to_beat = np.where(plays, body, table) * (self.owner != self.turn)

    def only(self, hands: Array) -> "Positions":
        some = Positions.__new__(Positions)
        for name, value in vars(self).items():
            setattr(some, name, value if name == "turn" else value.take(hands, axis=-1))
        return some
