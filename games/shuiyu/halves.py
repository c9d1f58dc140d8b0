"""Halves of two cards, the three ways to split a hand into them, and which split is bigger."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import combinations
from typing import Literal, NamedTuple, TypeAlias

Verdict: TypeAlias = Literal["bigger", "draw", "smaller"]  # always said of the banker
Special: TypeAlias = Literal["", "fish", "supreme"]

PAIR = 10  # a pair's value, above every total

_RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
_SUITS = "DCHS"
_LOW_TO_HIGH = tuple(rank + suit for rank in _RANKS for suit in _SUITS)
_POINTS = {"A": 1, **{str(points): points for points in range(2, 10)}}
_VERDICT_BY_HALVES_WON: tuple[Verdict, ...] = ("smaller", "draw", "bigger")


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
        strength = value * len(_LOW_TO_HIGH) + top_place
        halves[top, low] = halves[low, top] = Half(
            strength, value, (top, low), f"split {top} {low}"
        )
    return halves


HALVES = _all_halves()

# Splitting is the engine's hot spot, and this skips the named tuple's constructor, which is Python.
_new_split: Callable[[tuple[Half, Half]], Split] = partial(tuple.__new__, Split)


def splits_of(cards: Sequence[str]) -> tuple[Split, Split, Split]:
    """The three splits, strongest head first. Of equal heads, the stronger tail comes first."""
    a, b, c, d = cards
    laid = []
    for one, other in (
        (HALVES[a, b], HALVES[c, d]),
        (HALVES[a, c], HALVES[b, d]),
        (HALVES[a, d], HALVES[b, c]),
    ):
        if one.strength < other.strength:
            one, other = other, one
        laid.append((one.strength, other.strength, _new_split((one, other))))
    laid.sort(reverse=True)
    return laid[0][-1], laid[1][-1], laid[2][-1]


def special(best: Split) -> Special:
    """What a hand is, told from the first of its splits."""
    if best.tail.value != PAIR:
        return ""
    return "supreme" if suitless(best.head) == suitless(best.tail) else "fish"


def compare(banker: Split, player: Split, banker_wins_ties: bool = False) -> Verdict:
    return _VERDICT_BY_HALVES_WON[
        banker_wins(banker.head, player.head, banker_wins_ties)
        + banker_wins(banker.tail, player.tail, banker_wins_ties)
    ]


def banker_wins(banker: Half, player: Half, banker_wins_ties: bool) -> bool:
    if banker_wins_ties:
        return suitless(banker) >= suitless(player)
    return banker.strength > player.strength


def suitless(half: Half) -> int:
    """A half's strength up to the rank of its top card."""
    return half.strength // len(_SUITS)
