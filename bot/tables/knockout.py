"""What seats carry from hand to hand, and the match that a game ends by putting them out."""

from bot.tables.model import Table
from bot.tables.seat import Seat


def has_begun(table: Table) -> bool:
    return table.is_knockout and (table.played > 0 or table.hand is not None)


def is_decided(table: Table) -> bool:
    """Nobody waits for computers to finish among themselves."""
    left = [seat for seat in table.present if not seat.score.out_after]
    is_contested = len(left) >= table.game.seats[0] and any(seat.is_person for seat in left)
    return has_begun(table) and not is_contested


def carry(table: Table) -> None:
    """Note what the seats take from the hand that has just ended."""
    for player, number in zip(table.current.players, table.game.carry(table.state), strict=False):
        seat = table.seat(player)
        seat.score.carried = number or 0
        if number is None and table.is_knockout:
            seat.score.out_after = table.dealt


def put_out_the_absent(table: Table) -> None:
    """Before a deal. Otherwise one could sit out until the others had worn each other down."""
    for seat in table.seats if has_begun(table) else ():
        if seat.gone and not seat.score.out_after:
            seat.score.out_after = table.dealt


def lasted(table: Table, seat: Seat) -> int:
    """Larger is better. It is the same for all seats in any other kind of match."""
    if not table.is_knockout:
        return 0
    return seat.score.out_after or table.dealt + (1 if seat.gone else 2)
