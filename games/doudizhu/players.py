"""Seats `easy` and `strong` at a table: both bid from a hand, and play from a hand and a memory."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from games.doudizhu import easy, strong
from games.doudizhu.memory import Memory
from games.doudizhu.plays import Play
from games.doudizhu.view import DouDizhuView
from games.game import Player


@dataclass(frozen=True)
class Computer:
    bid: Callable[[int], int]
    play: Callable[[int, Memory], Play | None]

    def __call__(self, view: DouDizhuView, legal: Sequence[str], dice: Random) -> str:
        if view.landlord is None:
            worth = self.bid(view.hand)
            if view.phase == "bid":
                return f"bid {worth}" if f"bid {worth}" in legal else "pass"
            return legal[0] if worth > min(view.stake, 2) else "pass"
        if view.phase == "double":
            return "double" if self.bid(view.hand) == 3 else "pass"
        play = self.play(view.hand, view.memory)
        return play.text if play else "pass"


PLAYERS: Mapping[str, Player[DouDizhuView]] = {
    "easy": Computer(easy.bid, easy.play),
    "strong": Computer(strong.bid, strong.play),
}
