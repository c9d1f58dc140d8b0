"""How many cards a hand lacks for a goal, and which cards bring it nearer.

A suit's *uses* are the triples (sets, pairs, cards used in them) that it can supply, where a set
or pair may be unfinished. They are the bits of one integer, so that adding a set is a shift and
taking the better of two choices is an `|`.
"""

from functools import lru_cache
from typing import NamedTuple

from games.changpai.cards import (
    COINS,
    HONOURS,
    MYRIADS,
    ONE,
    STRINGS,
    Hand,
    Kind,
    holds,
    lowest,
    split,
)
from games.changpai.reading import Style

_PAIR = 24  # bits for 0 to 23 cards used
_SET = 3 * _PAIR  # room for a second pair, which is masked off
_CARDS_USED = (1 << _PAIR) - 1
_SLOTS = [sets * _SET + pairs * _PAIR for sets in range(8) for pairs in range(2)]
_NO_CARDS = sum(1 << slot for slot in _SLOTS)
_VALID = _NO_CARDS * _CARDS_USED

# The groups that a suit's lowest card can start, and how far each shifts the uses.
_PAIRS = {0x2: _PAIR + 2, 0x1: _PAIR + 1}.items()
_THREES = {0x3: _SET + 3, 0x2: _SET + 2, 0x1: _SET + 1}.items()
_RUNS = {0x111: _SET + 3, 0x11: _SET + 2, 0x101: _SET + 2, 0x1: _SET + 1}.items()
_GROUPS = {
    "ta": {*_PAIRS, *_THREES, *_RUNS},
    "qing": {*_PAIRS, *_RUNS},
    "piao": {*_PAIRS, *_THREES},
    "pair": {*_PAIRS},
}
_HONOUR_GROUPS = {"ta": "piao", "piao": "piao", "qing": "pair"}


class Goal(NamedTuple):
    """A pair and `sets` concealed sets in a style, of which `wenqian` or more are wenqian."""

    sets: int
    style: Style = "ta"
    wenqian: int = 0


def lacking(hand: Hand, goal: Goal) -> int:
    """0 for a complete hand, 1 for a ready one."""
    *suits, wilds = split(hand)
    t, b, w, h = [_uses(suit, *how) for suit, how in zip(suits, _ways(goal), strict=True)]
    used = _most_used(_combine(t, b), _combine(w, h), goal.sets - goal.wenqian)
    return 3 * goal.sets + 2 - wilds - used


def helpers(hand: Hand, goal: Goal) -> list[Kind]:
    """The natural kinds that would leave the hand lacking one card fewer."""
    suits, ways, sets = split(hand)[:4], _ways(goal), goal.sets - goal.wenqian
    t, b, w, h = [_uses(suit, *how) for suit, how in zip(suits, ways, strict=True)]
    tb, wh = _combine(t, b), _combine(w, h)
    rests = (_combine(b, wh), _combine(t, wh), _combine(tb, h), _combine(tb, w))
    used = _most_used(tb, wh, sets)
    found: list[Kind] = []
    for first, suit, how, rest in zip(
        (STRINGS, COINS, MYRIADS, HONOURS), suits, ways, rests, strict=True
    ):
        for uses, places in _grown(suit, 3 if first == HONOURS else 9, *how):
            if _most_used(uses, rest, sets) > used:
                found += [first + place for place in places]
    return found


def _ways(goal: Goal) -> tuple[tuple[str, int], ...]:
    """For each suit, the groups that it may form and the wenqian that it owes."""
    style = goal.style
    return (style, 0), (style, goal.wenqian), (style, 0), (_HONOUR_GROUPS[style], 0)


@lru_cache(maxsize=1 << 12)
def _grown(suit: Hand, kinds: int, groups: str, wenqian: int) -> list[tuple[int, list[int]]]:
    """The uses that one more card can give the suit, each with the cards that give it."""
    places: dict[int, list[int]] = {}
    for place in range(kinds):
        places.setdefault(_uses(suit + ONE[place], groups, wenqian), []).append(place)
    return list(places.items())


@lru_cache(maxsize=1 << 16)
def _uses(suit: Hand, groups: str, wenqian: int) -> int:
    if wenqian:
        taken = [ONE[place] for place in range(3) if holds(suit, ONE[place])]
        return _uses(suit - sum(taken), groups, wenqian - 1) << len(taken)
    if not suit:
        return _NO_CARDS
    if not suit & 15:
        return _uses(suit >> 4 * lowest(suit), groups, 0)
    uses = _uses(suit - 1, groups, 0)
    for cards, shift in _GROUPS[groups]:
        if holds(suit, cards):
            uses |= _uses(suit - cards, groups, 0) << shift
    return uses & _VALID


@lru_cache(maxsize=1 << 13)
def _combine(some: int, others: int) -> int:
    uses = 0
    for slot in _SLOTS:
        uses |= others << slot + _top(some, slot)
    return uses & _VALID


@lru_cache(maxsize=1 << 14)
def _most_used(some: int, others: int, sets: int) -> int:
    whole = sets * _SET + _PAIR
    return max(_top(some, slot) + _top(others, whole - slot) for slot in _SLOTS if slot <= whole)


def _top(uses: int, slot: int) -> int:
    return (uses >> slot & _CARDS_USED).bit_length() - 1
