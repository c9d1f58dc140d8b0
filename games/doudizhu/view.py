"""What a seat, or the public, sees of a hand."""

from typing import NamedTuple

from games.doudizhu.auction import Auction, Phase
from games.doudizhu.deck import ranks_of
from games.doudizhu.memory import Memory
from games.doudizhu.plays import Play, answers, leads
from games.doudizhu.rules import Rules
from games.doudizhu.state import Event


class DouDizhuView(NamedTuple):
    seat: int | None
    waiting: tuple[int, ...]
    events: tuple[Event, ...]
    cards: tuple[str, ...]  # the seat's own, from low to high
    counts: tuple[int, ...]
    rules: Rules
    phase: Phase
    auction: Auction
    landlord: int | None
    stock: tuple[str, ...]  # once the landlord has shown it
    to_beat: Play | None  # at the end, the last play
    owner: int  # of that play, or of the highest bid
    doubled: tuple[int, ...]  # the seats that did
    bombs: int
    is_spring: bool
    stake: int  # before any doubling by a seat, and before the limit
    stakes: tuple[int, ...]  # what each seat wins or loses
    left: tuple[tuple[str, ...], ...]  # everybody's cards, once somebody has gone out
    result: tuple[int, ...] | None

    @property
    def hand(self) -> int:
        return ranks_of(self.cards)

    @property
    def limited_stake(self) -> int:
        return min(self.stake, self.rules.limit or self.stake)

    @property
    def plays(self) -> list[Play]:
        """Those that the seat could make now."""
        return answers(self.hand, self.to_beat) if self.to_beat else leads(self.hand)

    @property
    def memory(self) -> Memory:
        memory = Memory(ranks_of(self.stock))
        for event in self.events:
            if event.kind in ("play", "pass"):
                memory.note(event.play)
        return memory
