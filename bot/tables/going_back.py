"""A table that has been restored from a backup, while its chats have seen it go on."""

from bot.tables import seating, turns
from bot.tables.context import Context
from bot.tables.events import Events, Notified, news
from bot.tables.model import Table
from bot.tables.seat import InGroup


def go_back(table: Table, ctx: Context, generation: str) -> Events:
    """Everybody is notified, so that no secret turn shows. Every turn gets its full time."""
    restores = table.restores
    restores.open_turns = [(restores.generation, t.player, t.serial) for t in table.turns]
    restores.generation, table.shown = generation, {}
    # Since the backup, the next deals may have been seen, and the secret published.
    if table.dealt:
        restores.secrets.append((table.dealt, table.secret))
    table.secret = seating.new_secret(ctx)
    table.mix(seating.new_secret(ctx))
    if table.page_secret:  # a key names its person by a number, which may now be another's
        table.page_secret = seating.new_secret(ctx)
    for seat in table.seats:  # its hidden message, and any call to it, may be long gone
        seat.where = InGroup() if seat.hidden else seat.where
    for part in table.hand.parts if table.hand else ():
        part.is_called = False
    playing = [seat.player for seat in table.people_playing]
    return [news(table, "went back"), *turns.ask_afresh(table, ctx), *map(Notified, playing)]
