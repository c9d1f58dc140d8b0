"""A move that is half made. It belongs to its turn, ends with it, and is news to nobody else."""

from typing import NamedTuple

from bot.tables import surfaces
from bot.tables.context import Context
from bot.tables.errors import Refused
from bot.tables.events import Events
from bot.tables.model import Table
from bot.tables.moves import check_playing
from bot.tables.seat import Seat, Where


class Tapped(NamedTuple):
    """A button that leads to another screen of the same decision."""

    serial: int
    screen: str  # its code
    where: Where


def tap(table: Table, ctx: Context, seat: Seat, tapped: Tapped) -> Events:
    turn = table.turn_of(seat.player)
    if turn is None or turn.serial != tapped.serial or not seat.attends:
        raise Refused("decided")
    check_playing(table, seat.player)
    turn.screen, seat.active_at = tapped.screen, ctx.now
    return surfaces.follow_press(seat, turn, tapped.where)
