"""A table that has been restored from a backup, while its chats have seen it go on."""

from bot.tables import turns
from bot.tables.context import Context
from bot.tables.events import Events, Notified, news
from bot.tables.model import Table


def go_back(table: Table, ctx: Context, generation: str) -> Events:
    """Everybody is notified, so that no secret turn shows. Every turn gets its full time."""
    open_turns = table.hand.turns if table.hand else []
    table.restored_turns = [(table.generation, turn.player, turn.serial) for turn in open_turns]
    table.generation, table.shown = generation, {}
    events: Events = [news(table, "went back")]
    for seat in table.seats:
        seat.hidden, seat.told_closed = "", False  # those messages may be long gone
    for turn in open_turns:
        events += turns.withdraw_warning(turn)
    events += turns.restart_clocks(table, ctx)
    return events + [
        Notified(seat.player) for seat in table.people if table.is_playing(seat.player)
    ]
