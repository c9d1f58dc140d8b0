"""What a hidden hand may be: the odds of each head and tail, without the cards that are shown."""

from bisect import bisect_left
from collections.abc import Collection, Sequence
from functools import cache
from typing import Literal, TypeAlias

import numpy as np
from numpy.typing import NDArray

from games.cards import DECK
from games.shuiyu.halves import HALVES
from games.shuiyu.strategy import ranks_of, table

Array: TypeAlias = NDArray[np.float32]
Role: TypeAlias = Literal["bank", "look", "cover"]  # any banker, one who would look, a cover

_HALVES = sorted(set(HALVES.values()))
_STRENGTHS = [half.strength for half in _HALVES]
_BITS = {card: 1 << place for place, card in enumerate(DECK)}
_CARDS = np.array([sum(map(_BITS.__getitem__, half.cards)) for half in _HALVES])
_ODD_SPLITS = 0.25  # percent: a banker may split in a way that the table never does


def weights(role: Role, stakes: str, shown: Collection[str], floors: Sequence[int]) -> Array:
    """By band of the head and of the tail. A band runs from its floor of strength to the next."""
    starts = [bisect_left(_STRENGTHS, floor) for floor in floors]
    bands = np.searchsorted(starts, np.arange(len(_HALVES)), "right") - 1
    is_unseen = _CARDS & sum(map(_BITS.__getitem__, shown)) == 0
    members = ((bands == np.arange(len(floors))[:, None]) & is_unseen).astype(np.float32)
    return np.asarray(members @ _by_halves(role, stakes) @ members.T)


@cache
def _by_halves(role: Role, stakes: str) -> Array:
    """By head and tail, from the weakest half up: how often whoever holds them lays them so."""
    ranks = [ranks_of(half) for half in _HALVES]
    places = {name: place for place, name in enumerate(dict.fromkeys(ranks))}
    by_ranks = np.zeros((len(places), len(places)), np.float32)
    for name, rate in table(stakes).items():
        head, tail = name.split()
        # The splits that differ only in suit share a row.
        alike = max((head + tail).count(rank) for rank in head) if {*head} & {*tail} else 1
        bank = rate.bank + _ODD_SPLITS
        percent = {"bank": bank, "look": bank * rate.look / 100, "cover": rate.cover}[role]
        by_ranks[places[head], places[tail]] = by_ranks[places[tail], places[head]] = (
            percent / alike
        )
    kinds = [places[name] for name in ranks]
    return np.asarray(np.tril(by_ranks[kinds][:, kinds] * (_CARDS[:, None] & _CARDS == 0)))
