"""At a slow table, a seat that waits can settle decisions which may come while it is away."""

from collections.abc import Sequence

from bot.tables import play
from bot.tables.context import Context
from bot.tables.errors import Refused
from bot.tables.events import Events
from bot.tables.model import Table
from bot.tables.seat import Seat
from games.game import Forecast

THE_REST = "rest"  # in place of a code: all that have no answer yet


def open_to(table: Table, seat: Seat) -> Sequence[Forecast]:
    is_asked = table.slow and seat.attends and table.is_playing(seat.player)
    return table.game.forecasts(table.view(seat.player)) if is_asked else ()


def answer(
    table: Table, ctx: Context, seat: Seat, hand: int, code: str, is_yes: bool | None
) -> Events:
    """None takes an answer back. An answer applies to a decision that is open, too."""
    names = [forecast.id for forecast in open_to(table, seat)]
    answers = table.current.part(seat.player).forecasts if names else {}
    if code == THE_REST:
        meant = [name for name in names if name not in answers]
    else:
        meant = [name for name in names if table.move_code(name) == code]
    if hand != table.dealt or not meant:
        raise Refused("stale")
    for name in meant:
        if is_yes is None:
            answers.pop(name, None)
        else:
            answers[name] = is_yes
    seat.active_at = ctx.now
    return play.advance(table, ctx) if table.turn_of(seat.player) and not table.paused else []
