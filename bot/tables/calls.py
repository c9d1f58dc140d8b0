"""When a player is called in the group: they get no private messages, or missed a turn there."""

from collections.abc import Container

from bot.tables.context import Context
from bot.tables.events import CalledInPublic, CallWithdrawn, Events
from bot.tables.model import Table
from bot.tables.seat import Seat
from bot.tables.surfaces import surface_of


def review(table: Table, ctx: Context, notified: Container[int]) -> Events:
    events: Events = []
    for seat in table.people_playing:
        surface = surface_of(table, ctx, seat)
        if surface == "call":
            events += _call(table, seat, notified)
        elif surface != "nowhere":
            events += withdraw(table, seat)
    return events


def withdraw(table: Table, seat: Seat) -> Events:
    if not table.is_playing(seat.player):
        return []
    part, venue = table.current.part(seat.player), table.venue_of(seat.chat)
    was_called, part.is_called = part.is_called, False
    return [CallWithdrawn(seat.player, venue)] if was_called and venue else []


def _call(table: Table, seat: Seat, notified: Container[int]) -> Events:
    """On their turn, or at the deal. At any other time it could be a sign of a secret decision."""
    part, is_on_turn = table.current.part(seat.player), table.turn_of(seat.player) is not None
    is_first = not part.is_called and (is_on_turn or not table.current.moves)
    if not seat.attends or not (is_first or (is_on_turn and seat.player in notified)):
        return []
    part.is_called = True
    return [CalledInPublic(seat.player, is_first)]
