"""Dice from the host's shuffle, so that `/verify` covers them (docs/fair-deals.md).

Each die has a card in the deck for each of its faces, and shows the one that is shuffled nearest
the top. No two dice share a card, so each is uniform and independent of the others. A coin is a
die of two sides, and a wheel one of many.
"""

from collections.abc import Sequence
from functools import cache


@cache
def deck_of_dice(count: int, sides: int = 6) -> tuple[str, ...]:
    """For `Game.deck`, alone or after its cards: `0:1 0:2 … 0:6 1:1 …`."""
    return tuple(f"{die}:{face}" for die in range(count) for face in range(1, sides + 1))


def roll(deck: Sequence[str]) -> list[str]:
    """What each die of a shuffled deck shows, from die 0 on. Other cards are passed over."""
    shown = dict(filter(None, map(_die_and_face, reversed(deck))))
    return [shown[die] for die in range(len(shown))]


@cache
def _die_and_face(card: str) -> tuple[int, str] | None:
    die, colon, face = card.partition(":")
    return (int(die), face) if colon and die.isdecimal() else None
