"""Who is dealt the next hand, and who sits it out."""

from bot.tables.model import Table
from bot.tables.seat import Seat


def next_order(table: Table) -> tuple[list[int], list[int]]:
    """The players from the lead on, and those who rest."""
    seats = [seat for seat in table.present if not seat.score.out_after]
    dealt_in, queuing = seats_dealt(table, len(seats)), []
    if len(seats) > table.game.seats[-1]:
        in_line = sorted(seats, key=lambda seat: (seat.ticket, -seat.position))
        queuing = in_line[: len(seats) - dealt_in]
        seats = [seat for seat in seats if seat not in queuing]
    lead = _first_lead(table, seats) if table.lead is None else table.lead
    order = [seat.player for seat in sorted(seats, key=lambda seat: seat.position < lead)]
    return order[:dealt_in], order[dealt_in:] + [seat.player for seat in queuing]


def seats_dealt(table: Table, seated: int) -> int:
    return table.game.players_among(min(seated, table.game.seats[-1]))


def send_to_the_back(table: Table, players: list[int]) -> None:
    """They are the last to sit out again."""
    for player in players:
        table.seat(player).ticket = 1 + max(seat.ticket for seat in table.seats)


def _first_lead(table: Table, seats: list[Seat]) -> int:
    """The lot comes from the secret, so that the lobby can say who rests."""
    lot = int(table.move_code("lead"), 16) if table.game.first_lead_by_lot else 0
    return seats[lot % len(seats)].position
