"""One standing for a night of several games: a point for each player that you finish ahead of."""

from bot.tables.model import Table
from bot.tables.standings import standings


def points(table: Table) -> dict[int, int]:
    """By person. Whoever is listed apart, or cut the play short, gets none."""
    places = standings(table)
    return {
        own.player: sum(other.place is None or other.place > own.place for other in places)
        if own.place and not table.seat(own.player).score.cut_short
        else 0
        for own in places
        if own.player > 0
    }
