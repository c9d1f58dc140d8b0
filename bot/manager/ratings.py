"""Enters a hand that has settled in the ratings of the table's chats."""

from collections.abc import Sequence

from bot.clock import DAY
from bot.manager.unit_of_work import UnitOfWork
from bot.store import ratings
from bot.store.ratings import Rating
from bot.tables import rating
from bot.tables.model import Table

_WEEK, _FIRST_MONDAY = 7 * DAY, 4 * DAY


def rate(work: UnitOfWork, table: Table, result: Sequence[int]) -> None:
    """Whoever has been erased since the deal counts as a newcomer, and is not stored."""
    sides, week = rating.sides(table, result), week_of(work.wall)
    people = [person for side in sides for person in side.people]
    aided = rating.helped(table)
    for chat in sorted(venue.chat for venue in table.venues) if len(sides) > 1 else ():
        known = ratings.lock(work.tx, chat, table.game_id, people)
        before = {p: known.get(p, Rating(table.game_id, p, rating.START, 0, 0)) for p in people}
        gains = rating.gains(sides, {p: old.points for p, old in before.items()}, aided)
        kept = [p for p in people if work.chat(p).platform and work.chat(chat).platform]
        ratings.save(work.tx, chat, [_moved(before[p], gains[p], week) for p in kept])


def week_of(on: float) -> int:
    """Weeks begin on Monday, in UTC."""
    return int((on - _FIRST_MONDAY) // _WEEK)


def _moved(old: Rating, gain: float, week: int) -> Rating:
    points, earlier = old.points + gain, old.week_gain if old.week == week else 0
    return old._replace(
        points=points, week=week, week_gain=earlier + round(points) - round(old.points)
    )
