"""A sensible beginner: it plays its cards at face value and never bluffs."""

from collections.abc import Sequence
from random import Random

from games.shuiyu.halves import PAIR, Split
from games.shuiyu.view import View


def easy(view: View, legal: Sequence[str], dice: Random) -> str:
    if view.split is None:
        return max(view.splits, key=_worth).head.move
    worth = _worth(view.split)
    if view.phase == "split":
        return "cover" if worth >= 17 else "open"
    if view.phase == "reply":
        assert view.seat is not None
        is_kill = view.calls[view.seat] == "kill"
        if is_kill and (view.split.head.value == PAIR or view.house.doubting_is_free):
            return "doubt"
        # A kill is a bigger claim than a go, so it takes less to doubt it.
        enough = 11 if is_kill else 16
        return "doubt" if worth + dice.randint(-1, 1) >= enough else "believe"
    bold, careful = legal[:2]
    seat = int(bold.split()[1])
    if view.stances[seat] == "open":
        return bold if view.verdict(seat) == "bigger" else careful
    is_good = view.split.head.value == PAIR or worth >= 15
    return bold if is_good or view.house.looking_is_free else careful


def _worth(split: Split) -> int:
    return split.head.value + split.tail.value
