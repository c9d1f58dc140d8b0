"""Who is ahead, at a table or in a chat's ledger. There is one order for both."""

from bisect import bisect_left
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from bot.tables import knockout
from bot.tables.model import Table
from games.game import AnyGame

T = TypeVar("T")


class Tally(NamedTuple):
    player: int
    amount: int  # over all their hands
    hands: int
    stood_in: int
    lasted: int = 0  # in a knockout. Larger is better


class Standing(NamedTuple):
    place: int | None  # from 1, and shared by equals. None for those who are listed apart
    tally: Tally

    @property
    def player(self) -> int:
        return self.tally.player


def in_order(game: AnyGame | None, tallies: Iterable[Tally]) -> list[Standing]:
    """By the result a hand, which is by the total among those who had the same number.

    Whoever did not play most of the hands themselves comes after the others, with no place.
    """
    tallies = list(tallies)
    most = max((tally.hands for tally in tallies), default=0)

    def rank(tally: Tally) -> tuple[bool, int, float]:
        is_apart = 2 * (tally.hands - tally.stood_in) <= most
        return is_apart, -tally.lasted, -merit(game, tally.amount) / tally.hands

    return [Standing(None if rank(t)[0] else place, t) for place, t in placed(tallies, rank)]


def by_points(points: Mapping[int, int]) -> list[Standing]:
    return in_order(None, (Tally(player, amount, 1, 0) for player, amount in points.items()))


def standings(table: Table) -> list[Standing]:
    """Everybody who has had a hand, the best first."""
    start = table.game.starting_total(table.options)
    tallies = (
        Tally(
            s.player,
            s.score.total - start,
            s.score.hands,
            s.score.stood_in,
            knockout.lasted(table, s),
        )
        for s in table.seats
        if s.score.hands
    )
    return in_order(table.game, tallies)


def placed(entries: Iterable[T], rank: Callable[[T], Any]) -> list[tuple[int, T]]:
    """Each with its place, the lowest rank first. Equals share a place."""
    ranked = sorted(((rank(entry), entry) for entry in entries), key=lambda pair: pair[0])
    ranks = [key for key, _entry in ranked]
    return [(bisect_left(ranks, key) + 1, entry) for key, entry in ranked]


def leaders(table: Table) -> list[int]:
    """Those in first place, unless everybody shares it."""
    return [] if is_drawn(table) else [s.player for s in standings(table) if s.place == 1]


def winners(table: Table) -> list[int]:
    """The leaders who have earned the title."""
    return [player for player in leaders(table) if not table.seat(player).score.cut_short]


def is_drawn(table: Table) -> bool:
    return all(standing.place == 1 for standing in standings(table))


def merit(game: AnyGame | None, amount: int) -> int:
    """An amount, turned so that more is better."""
    return -amount if game and game.tally == "forfeits" else amount


def stood_in_for(table: Table) -> set[int]:
    """The people whose turns in this hand were mostly taken by the clock, a computer or hints."""
    hand = table.current

    def was_absent(player: int) -> bool:
        part, timeouts = hand.part(player), sum(p == player for _events, p in hand.timeouts)
        lead = part.own_turns - 2 * len(part.hinted) - part.computer_turns - timeouts
        return lead < 0 or (lead == 0 and not table.seat(player).attends)

    return {player for player in hand.players if player > 0 and was_absent(player)}


def amounts(table: Table, result: Sequence[int]) -> dict[int, int]:
    """Each player's result in this hand. It is 0 for whoever rested, or has been knocked out."""
    hand = table.current
    idle = [
        s
        for s in table.seats
        if s.score.out_after or (s.player in hand.resting and s.presence == "here")
    ]
    return {seat.player: 0 for seat in idle} | dict(zip(hand.players, result, strict=True))


def enter(table: Table, result: Sequence[int]) -> None:
    """Add the hand that has just ended."""
    absent = stood_in_for(table)
    table.played += 1
    for player, amount in amounts(table, result).items():
        score = table.seat(player).score
        score.total += amount
        score.hands += 1
        score.stood_in += player in absent
    for seat in table.seats:
        seat.hands_away = seat.hands_away + 1 if seat.stand_in else 0


def has_rivals(table: Table, player: int) -> bool:
    """Whether others are still playing against them. In a race, computers count."""
    others = (s for s in table.present if s.player != player and not s.score.out_after)
    return table.dealt > 0 and any(s.attends or (table.is_race and not s.is_person) for s in others)
