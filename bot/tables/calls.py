"""When a player who gets no private messages is called in the group."""

from bot.tables.context import Context
from bot.tables.events import CalledInPublic, CallWithdrawn, Events
from bot.tables.in_group import plays_in_group
from bot.tables.model import Seat, Table


def review(table: Table, ctx: Context, notified: set[int]) -> Events:
    events: Events = []
    for seat in table.people:
        if table.is_playing(seat.player):
            turn = table.turn_of(seat.player)
            is_overdue = turn is not None and not turn.secret and turn.ping_at is None
            is_reachable = ctx.chat(seat.player).reachable or (
                plays_in_group(table, ctx, seat) and not is_overdue
            )
            events += withdraw(table, seat) if is_reachable else _call(table, seat, notified)
    return events


def withdraw(table: Table, seat: Seat) -> Events:
    was_called, seat.told_closed = seat.told_closed, False
    venue = table.venue_of(seat.chat)
    return [CallWithdrawn(seat.player, venue)] if was_called and venue else []


def _call(table: Table, seat: Seat, notified: set[int]) -> Events:
    venue, turn = table.venue_of(seat.chat), table.turn_of(seat.player)
    if venue is None or venue.private or not seat.attends:
        return []
    # A call at any other time could be the sign of a secret decision that failed to arrive.
    is_on_turn = turn is not None and not turn.secret
    is_first = not seat.told_closed and (is_on_turn or not table.current.moves)
    if not is_first and not (is_on_turn and seat.player in notified):
        return []
    seat.told_closed = True
    return [CalledInPublic(seat.player, is_first)]
