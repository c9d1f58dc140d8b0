"""Halves of two cards, the three ways to split a hand into them, and which split is bigger."""

from collections.abc import Sequence
from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias

Verdict: TypeAlias = Literal["bigger", "draw", "smaller"]  # always said of the banker
Special: TypeAlias = Literal["", "fish", "supreme"]

PAIR = 10  # a pair's value, above every total

_RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
_SUITS = "DCHS"
_LOW_TO_HIGH = tuple(rank + suit for rank in _RANKS for suit in _SUITS)
_POINTS = {"A": 1, **{str(points): points for points in range(2, 10)}}
VERDICTS: tuple[Verdict, ...] = ("smaller", "draw", "bigger")  # by the banker's halves that win
STRENGTHS_IN_A_VALUE = len(_LOW_TO_HIGH)


class Half(NamedTuple):
    strength: int  # orders halves by value, then by the top card's rank, then by its suit
    value: int  # the last digit of the total, or PAIR
    cards: tuple[str, str]  # the top card first
    move: str


class Split(NamedTuple):
    head: Half
    tail: Half


def _all_halves() -> dict[tuple[str, str], Half]:
    halves = {}
    for (_place, low), (top_place, top) in combinations(enumerate(_LOW_TO_HIGH), 2):
        total = _POINTS.get(top[:-1], 0) + _POINTS.get(low[:-1], 0)
        value = PAIR if top[:-1] == low[:-1] else total % 10
        strength = value * STRENGTHS_IN_A_VALUE + top_place
        halves[top, low] = halves[low, top] = Half(
            strength, value, (top, low), f"split {top} {low}"
        )
    return halves


HALVES = _all_halves()


def ways_to_split(cards: Sequence[str]) -> dict[str, tuple[Half, Half]]:
    """The head and the tail of each of the three splits, by the move that names the head."""
    a, b, c, d = cards
    ways = {}
    for head, tail in (
        (HALVES[a, b], HALVES[c, d]),
        (HALVES[a, c], HALVES[b, d]),
        (HALVES[a, d], HALVES[b, c]),
    ):
        if head < tail:
            head, tail = tail, head
        ways[head.move] = head, tail
    return ways


def splits_of(cards: Sequence[str]) -> tuple[Split, ...]:
    """The three splits, strongest head first. Of equal heads, the stronger tail comes first."""
    ways = ways_to_split(cards).values()
    laid = [(head.strength, tail.strength, Split(head, tail)) for head, tail in ways]
    return tuple([split for _head, _tail, split in sorted(laid, reverse=True)])


def special(cards: Sequence[str]) -> Special:
    a, b, c, d = sorted(cards)  # cards of a rank start with the same character
    if a[0] != b[0] or c[0] != d[0]:
        return ""
    return "supreme" if a[0] == d[0] else "fish"


def compare(banker: Split, player: Split, banker_wins_ties: bool = False) -> Verdict:
    return VERDICTS[
        banker_wins(banker.head, player.head, banker_wins_ties)
        + banker_wins(banker.tail, player.tail, banker_wins_ties)
    ]


def banker_wins(banker: Half, player: Half, banker_wins_ties: bool) -> bool:
    return banker.strength >= least_to_beat(player, banker_wins_ties)


def least_to_beat(player: Half, banker_wins_ties: bool) -> int:
    """The strength that a banker's half needs."""
    return suitless(player) * len(_SUITS) if banker_wins_ties else player.strength + 1


def suitless(half: Half) -> int:
    """A half's strength up to the rank of its top card."""
    return half.strength // len(_SUITS)
