"""The 308 plays without their kickers, and the pass, as columns of a table."""

from collections.abc import Callable
from typing import Any, TypeAlias, cast

import numpy as np
from numpy.typing import NDArray

from games.doudizhu import plays
from games.doudizhu.plays import ALL_CARDS, EVERY_RANK, SHAPES, Play, bodies_of

Array: TypeAlias = NDArray[Any]

PASS = 0  # as the play to beat: there is none

_BODIES = [body for shape in SHAPES for body in bodies_of(shape)]
_NUMBERS = {(body.shape, body.length, body.low): n for n, body in enumerate(_BODIES, 1)}

holds = cast("Callable[[Array, Array], Array]", plays.holds)  # its arithmetic suits arrays too


def _column(values: list[int]) -> Array:
    return np.array([0, *values], np.int64)


CARDS = _column([body.cards for body in _BODIES])
SHAPE = _column([1 + SHAPES.index(body.shape) for body in _BODIES])
WIDTH = _column([body.shape.width for body in _BODIES])
LENGTH = _column([body.length for body in _BODIES])
HEIGHT = _column([1 + body.low for body in _BODIES])
KICKERS = _column([body.shape.kickers * body.length for body in _BODIES])
KICKER_WIDTH = _column([body.shape.kicker_width for body in _BODIES])
SIZE = WIDTH * LENGTH + KICKERS * KICKER_WIDTH
IS_BOMB = _column([body.is_bomb for body in _BODIES]) > 0
CHAINS = np.flatnonzero(_column([body.shape in (plays.RUN, plays.PAIR_RUN) for body in _BODIES]))

# In these two, a row is the play to beat and a column is the answer.
_IS_HIGHER = (SHAPE[:, None] == SHAPE) & (LENGTH[:, None] == LENGTH) & (HEIGHT[:, None] < HEIGHT)
MAY_FOLLOW = _IS_HIGHER | IS_BOMB & ((HEIGHT * IS_BOMB)[:, None] < HEIGHT)
MAY_FOLLOW[PASS], MAY_FOLLOW[:, PASS] = True, True
MAY_FOLLOW[PASS, PASS] = False

_HIGHER = np.sort(np.where(_IS_HIGHER, CARDS, ALL_CARDS), axis=1)[:, :14].T.copy()


def number_of(play: Play | None) -> int:
    return _NUMBERS[play.shape, play.length, play.low] if play else PASS


def at_least(cards: Array, count: int | Array) -> Array:
    """Unlike the engine's, which looks its term up for speed, it takes a count for each hand."""
    mask: Array = (cards + (8 - count) * EVERY_RANK) >> 3 & EVERY_RANK
    return mask


def count(mask: Array) -> Array:
    return np.bitwise_count(mask).view(np.int8)


def height(cards: Array) -> Array:
    """One more than the highest rank, and 0 for no cards."""
    heights: Array = np.frexp(cards)[1] + 3 >> 2
    return heights


def higher_bodies(cards: Array, bodies: Array) -> Array:
    """How many bodies of the same shape and length among these cards are higher."""
    found: Array = holds(cards, _HIGHER[:, bodies]).sum(0, np.int8)
    return found
