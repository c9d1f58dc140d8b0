"""A tap on the standing answers that a seat is shown while it waits at a slow table."""

from bot.tables import plans, play
from bot.tables.context import Context
from bot.tables.errors import Refused
from bot.tables.events import Events
from bot.tables.model import Table
from bot.tables.seat import Seat

THE_REST = "rest"  # in place of a code: all that the player has not answered


def answer(
    table: Table, ctx: Context, seat: Seat, hand: int, code: str, is_yes: bool | None
) -> Events:
    """None takes an answer back. An answer applies to a decision that is open, too."""
    names = [forecast.id for forecast, _is_yes in plans.for_the_hand(table, seat)]
    given = table.current.part(seat.player).forecasts if names else {}
    if code == THE_REST:
        meant = [name for name in names if name not in given]
    else:
        meant = [name for name in names if table.move_code(name) == code]
    if hand != table.dealt or not meant:
        raise Refused("stale")
    for name in meant:
        if is_yes is None:
            given.pop(name, None)
        else:
            given[name] = is_yes
    seat.active_at = ctx.now
    return play.follow_plan(table, ctx, table.turn_of(seat.player))
