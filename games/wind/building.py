"""While hands are refilled it is hard to go out, so each move is made to improve the hand."""

from collections.abc import Sequence
from functools import lru_cache

from games.wind.plays import LONGEST_PLAY, RANKS, Move

_TWO = RANKS.index("2")

# What a play costs its holder, in leads, tuned by play. A lead is worth little while cards are
# refilled: whoever spends aces on it loses to a rival who keeps them for the race.
_SINGLES = [1 - 0.065 * rank - 0.32 * (rank == _TWO) for rank in range(len(RANKS))]
_PAIRS = [0.44 - 0.03 * rank for rank in range(len(RANKS))]
_LONGER, _BOMB = 0.16, -0.95
_DRAWN_CARD, _THE_LEAD = 0.15, -0.15

_ODD_BITS = int("5" * len(RANKS), 16)
_LOW_PAIRS = int("3" * len(RANKS), 16)


def builder(hand: int, moves: Sequence[Move]) -> Move:
    """The move after which the hand, with the cards that it draws, is easiest to play out."""

    def cost(move: Move) -> float:
        rest = _burden(_counts(hand ^ move.cards))
        return rest + move.size * _DRAWN_CARD + move.ends_trick * _THE_LEAD

    return min(moves, key=cost)


def _counts(hand: int) -> int:
    """How many cards of each rank, in that rank's four bits."""
    pairs = hand - (hand >> 1 & _ODD_BITS)
    return (pairs & _LOW_PAIRS) + (pairs >> 2 & _LOW_PAIRS)


@lru_cache(maxsize=1 << 16)
def _burden(counts: int) -> float:
    """About how many leads it takes to be rid of these ranks, in the best of their shapes."""
    if not counts:
        return 0
    rank = ((counts & -counts).bit_length() - 1) // 4
    one, held = 1 << 4 * rank, counts >> 4 * rank & 0b1111
    sets = _SINGLES[rank], _PAIRS[rank], _LONGER, _BOMB
    ways = [sets[size - 1] + _burden(counts - size * one) for size in range(1, held + 1)]
    if held > 1 and rank + 1 < _TWO and counts >> 4 * (rank + 1) & 0b1110:
        ways.append(_LONGER + _burden(counts - 0x22 * one))
    rest = counts
    for length, following in enumerate(range(rank, min(rank + LONGEST_PLAY, _TWO)), 1):
        if not counts >> 4 * following & 0b1111:
            break
        rest -= 1 << 4 * following
        if length > 2:
            ways.append(_LONGER + _burden(rest))
    return min(ways)
