"""The two ways of choosing the landlord: bidding points, and calling and grabbing."""

from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from games.doudizhu.deck import SEATS

BIDS = ("bid 1", "bid 2", "bid 3")

Phase: TypeAlias = Literal["bid", "call", "grab", "double", "play"]


class Auction(NamedTuple):
    """It stands after some moves, and `after` gives the next. It is over when none is legal."""

    phase: Phase
    seat: int = 0  # on turn
    legal: tuple[str, ...] = ()
    bid: int = 0  # the stake so far
    leader: int = 0  # who made that bid
    caller: int = 0
    said: tuple[str, ...] = ()


BY_POINTS = Auction("bid", legal=(*BIDS, "pass"))
BY_GRABBING = Auction("call", legal=("call", "pass"))


@cache
def after(auction: Auction, move: str) -> Auction:
    said, spoken = (*auction.said, move), len(auction.said) + 1
    now = auction._replace(seat=spoken % SEATS, said=said)
    if move in BIDS:
        bid = BIDS.index(move) + 1
        higher = (*BIDS[bid:], "pass") if BIDS[bid:] else ()
        now = now._replace(legal=higher, bid=bid, leader=auction.seat)
    elif move == "call":
        now = Auction("grab", now.seat, ("grab", "pass"), 1, auction.seat, auction.seat, said)
    elif move == "grab":
        now = now._replace(bid=2 * now.bid, leader=auction.seat)
    if spoken == SEATS and now.phase == "grab" and now.leader != now.caller:
        return now._replace(seat=now.caller)
    return now if spoken < SEATS else now._replace(legal=())
