"""What a seat, or the public, sees of a hand."""

from typing import NamedTuple

from games.dice.bids import Bid, lowest_bids
from games.dice.house import House


class Raised(NamedTuple):
    seat: int
    bid: Bid
    word: str  # zhai or fei, at a table that plays them
    ends_wilds: bool  # by a bid of ones


class Called(NamedTuple):
    seat: int
    move: str  # a challenge, a chop, or the answer to a chop
    is_out_of_turn: bool = False


class Showdown(NamedTuple):
    hands: tuple[tuple[int, ...], ...]
    found: int  # dice that count for the bid
    is_true: bool
    loser: int
    winner: int
    forfeit: int


class DiceView(NamedTuple):
    seat: int | None
    waiting: tuple[int, ...]
    events: tuple[Raised | Called, ...]
    house: House
    dice: tuple[int, ...]  # the seat's own, sorted
    counts: tuple[int, ...]
    bids: tuple[Bid, ...]
    doubt: Called | None  # the challenge or chop that ended the bidding
    showdown: Showdown | None

    @property
    def bid(self) -> Bid | None:
        return self.bids[-1] if self.bids else None

    @property
    def bidder(self) -> int:
        return (len(self.bids) - 1) % len(self.counts)

    @property
    def unseen(self) -> int:
        return sum(self.counts) - len(self.dice)

    @property
    def lowest_bids(self) -> list[Bid]:
        """Of each face and kind that may be bid now."""
        bids, dice = lowest_bids(self.bid, len(self.counts), self.house.zhai), sum(self.counts)
        return [] if self.doubt else [bid for bid in bids if bid.number <= dice]
