"""What one hand does to its people's ratings.

Each side meets each other side in a Bradley-Terry duel, on Elo's scale, and a tie is half a win.
The step is small and never changes, as one hand is mostly luck.
"""

from collections.abc import Container, Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from bot.tables.model import Table
from bot.tables.standings import merit, stood_in_for

START = 1000
_STEP, _SCALE = 10, 400


class Side(NamedTuple):
    people: list[int]
    merit: float  # of a seat on it. More is better


def sides(table: Table, result: Sequence[int]) -> list[Side]:
    """Of the hand that has just ended. Computers are left out."""
    players, together = table.current.players, table.game.outcome(table.state).sides
    alone = [(seat,) for seat in range(len(players)) if all(seat not in s for s in together)]
    return [
        Side(people, fmean(merit(table.game, result[seat]) for seat in seats))
        for seats in (*together, *alone)
        if (people := [players[seat] for seat in seats if players[seat] > 0])
    ]


def helped(table: Table) -> set[int]:
    """The people who had any help in this hand, from a hint or a stand-in."""
    hand = table.current
    return stood_in_for(table) | {
        player
        for player, part in zip(hand.players, hand.parts, strict=True)
        if player > 0 and (part.hinted or part.had_stand_in or not table.seat(player).attends)
    }


def gains(
    sides: Sequence[Side], points: Mapping[int, float], aided: Container[int]
) -> dict[int, float]:
    """Partners gain or lose alike, but whoever had help can only lose."""

    def surprise(own: Side, other: Side) -> float:
        gap = fmean(points[p] for p in other.people) - fmean(points[p] for p in own.people)
        scored = 0.5 if own.merit == other.merit else own.merit > other.merit
        return scored - 1 / (1 + float(10 ** (gap / _SCALE)))

    found: dict[int, float] = {}
    for side in sides:
        gain = _STEP * fmean(surprise(side, other) for other in sides if other is not side)
        found |= {person: min(gain, 0) if person in aided else gain for person in side.people}
    return found
