"""Seats `easy` and `strong`: both speak from a view, and play from a hand and a memory."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from games.doudizhu import bidding, easy, strong
from games.doudizhu.memory import Memory
from games.doudizhu.plays import Play
from games.doudizhu.view import DouDizhuView
from games.game import Player


@dataclass(frozen=True)
class Computer:
    speak: Callable[[DouDizhuView, Sequence[str]], str]
    play: Callable[[int, Memory], Play | None]

    def __call__(self, view: DouDizhuView, legal: Sequence[str], dice: Random) -> str:
        if len(legal) == 1:
            return legal[0]
        if view.phase != "play":
            return self.speak(view, legal)
        play = self.play(view.hand, view.memory)
        return play.text if play else "pass"


PLAYERS: Mapping[str, Player[DouDizhuView]] = {
    "easy": Computer(easy.speak, easy.play),
    "strong": Computer(bidding.speak, strong.play),
}
