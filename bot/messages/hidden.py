"""A hand in a group message that only its player sees."""

from bot.messages.draft import Draft
from bot.messages.outgoing import Outgoing
from bot.messages.slots import hidden_slot
from bot.store.outbox import Priority
from bot.tables.context import Context
from bot.tables.model import Table
from bot.tables.seat import Seat
from bot.tables.surfaces import sees_group


def to_hidden(
    table: Table, ctx: Context, seat: Seat, draft: Draft, priority: Priority
) -> list[Outgoing]:
    """To the one that the draft names, or else the player's present one, if they have any."""
    venue, handle = table.venue_of(seat.chat), draft.hidden or seat.hidden
    if venue is None or not handle or not sees_group(table, ctx, seat):
        return []
    draft, slot = draft._replace(hidden=handle), hidden_slot(table, seat.player)
    group, person = ctx.chat(venue.chat), ctx.chat(seat.player)
    return [Outgoing(group, draft, venue.thread, slot, "hide", priority=priority, reader=person)]
