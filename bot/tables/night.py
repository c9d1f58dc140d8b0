"""One standing for a night of several games: a point for each person that you finish ahead of."""

from bot.tables.model import Table
from bot.tables.standings import Standing, standings


def points(table: Table) -> dict[int, int]:
    """Whoever is listed apart, or cut the play short, gets none."""
    people = [standing for standing in standings(table) if standing.player > 0]

    def is_behind(other: Standing, place: int) -> bool:
        if other.place:
            return other.place > place
        # Somebody who only came late has lost to nobody.
        return bool(other.tally.stood_in) or table.seat(other.player).score.cut_short

    return {
        own.player: sum(is_behind(other, own.place) for other in people)
        if own.place and not table.seat(own.player).score.cut_short
        else 0
        for own in people
    }
