"""How many hands make a match."""

from bot.tables import queue, settling
from bot.tables.context import Context
from bot.tables.model import Table

MATCH_SECONDS = 15 * 60
_SECONDS_A_MOVE = 6


def length(table: Table, ctx: Context) -> int:
    """Whole rounds for those who sit here now, so that each leads equally often."""
    seated = len(table.present)
    if table.slow and not ctx.is_terminal:  # a terminal's turns are long only so as not to hurry
        return seated
    game = table.game
    moves = game.moves_under(table.options, queue.seats_dealt(table, seated))
    a_hand = moves * _SECONDS_A_MOVE + settling.pause_between_hands(game.turn_seconds)
    return seated * max(1, round(MATCH_SECONDS / (seated * a_hand)))
