"""Bids, and which may follow which."""

from collections.abc import Iterable
from functools import cache, lru_cache
from math import ceil
from typing import NamedTuple

SEATS = range(2, 9)
HAND_SIZE = 5
MOST_DICE = SEATS[-1] * HAND_SIZE
FACES = (2, 3, 4, 5, 6, 1)  # from low to high

CHALLENGE, CHOP, ACCEPT, COUNTER = "challenge", "chop", "accept", "counter"
STAKES = {CHALLENGE: 1, ACCEPT: 2, COUNTER: 4}  # by the move that lifts the cups
ZHAI, FEI = "zhai", "fei"  # the words that make a bid's ones plain, and wild again
ONE_MORE = "+1"  # short for one more of the last bid's face


class Bid(NamedTuple):
    number: int  # of dice
    face: int
    is_wild: bool  # whether ones count for it

    def counts(self, die: int) -> bool:
        return die == self.face or (self.is_wild and die == 1)

    def held(self, dice: tuple[int, ...]) -> int:
        return dice.count(self.face) + (dice.count(1) if self.is_wild else 0)


def stays_wild(last: Bid | None, face: int) -> bool:
    """Whether ones are wild for a bid that says neither zhai nor fei."""
    return face != 1 and (last is None or last.is_wild)


def word_for(bid: Bid, last: Bid | None) -> str:
    """What must be said with a bid, if anything, to give it its kind."""
    if bid.is_wild == stays_wild(last, bid.face):
        return ""
    return FEI if bid.is_wild else ZHAI


def printed(bid: Bid, last: Bid | None) -> str:
    return f"bid {bid.number} {bid.face} {word_for(bid, last)}".rstrip()


@lru_cache(maxsize=4096)
def meant(move: str, last: Bid | None) -> Bid:
    _verb, number, face, *word = move.split()
    is_wild = word == [FEI] if word else stays_wild(last, int(face))
    return Bid(int(number), int(face), is_wild)


def least_number(face: int, is_wild: bool, last: Bid | None, seats: int, has_zhai: bool) -> int:
    if last is None:
        return ceil(1.5 * seats) if has_zhai and is_wild else seats
    if has_zhai and is_wild != last.is_wild:
        return 2 * last.number if is_wild else last.number
    return last.number + (FACES.index(face) <= FACES.index(last.face))


@cache
def lowest_bids(last: Bid | None, seats: int, has_zhai: bool) -> tuple[Bid, ...]:
    """The lowest bid of each face and kind that may follow, on a table of any number of dice."""
    return tuple(
        Bid(least_number(face, is_wild, last, seats, has_zhai), face, is_wild)
        for is_wild in (True, False)
        for face in FACES
        if is_wild == stays_wild(last, face) or (has_zhai and face != 1)
    )


def bids_from(lowest: Iterable[Bid], dice: int) -> list[Bid]:
    """These, and all above them that so many dice allow, from low to high."""
    bids = (
        Bid(number, face, is_wild)
        for least, face, is_wild in lowest
        for number in range(least, dice + 1)
    )
    return sorted(bids, key=lambda bid: (bid.number, FACES.index(bid.face), not bid.is_wild))
