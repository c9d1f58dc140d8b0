"""A player reminds whoever is awaited.

All that the player sees of it follows from who is awaited in public. Only the private reminder
goes to whoever really owes a move, which may be a secret one.
"""

from bot.tables.context import Context
from bot.tables.errors import Refused
from bot.tables.events import Events, Nudged
from bot.tables.hand import Turn
from bot.tables.model import Table
from bot.tables.quiet import keeps_quiet, quiet_until
from bot.tables.seat import Seat

_SHORTEST_GAP, _LONGEST_GAP = 60, 6 * 3600


def nudge(table: Table, ctx: Context, person: int) -> Events:
    if table.hand is None:
        raise Refused("nobody awaited")
    if table.paused:
        raise Refused("paused")
    awaited = [table.seat(table.hand.players[index]) for index in table.view(None).waiting]
    others = [seat for seat in awaited if seat.player != person]
    if not others:
        raise Refused("awaited yourself")
    gap = min(max(table.turn / 4, _SHORTEST_GAP), _LONGEST_GAP)
    due = [seat for seat in others if ctx.now - seat.nudged_at >= gap]
    if not due:
        raise Refused("nudged lately")
    events: Events = []
    for seat in due:
        seat.nudged_at = ctx.now
        events += _in_the_group(table, ctx, person, seat)
    for turn in table.hand.turns:
        if turn.player != person and (turn.secret or table.seat(turn.player) in due):
            events += _in_private(table, ctx, person, turn)
    return events


def _in_the_group(table: Table, ctx: Context, by: int, seat: Seat) -> Events:
    """For somebody whom private messages do not reach."""
    if not _takes_reminders(table, ctx, seat):
        return []
    person, venue = ctx.chat(seat.player), table.venue_of(seat.chat)
    if person.reachable or venue is None or (table.slow and keeps_quiet(person, ctx.wall)):
        return []
    return [Nudged(seat.player, by, venue)]


def _in_private(table: Table, ctx: Context, by: int, turn: Turn) -> Events:
    if not _takes_reminders(table, ctx, table.seat(turn.player)):
        return []
    person = ctx.chat(turn.player)
    if not person.reachable:
        return []
    morning = quiet_until(ctx.wall, person.preferences.zone, person.preferences.quiet)
    if table.slow and morning:
        turn.clock.alarms["ring"] = turn.clock.used_by(ctx.now) + morning - ctx.wall + 1
        return []
    turn.warned = True  # so that the reminder is taken back when they move
    return [Nudged(turn.player, by)]


def _takes_reminders(table: Table, ctx: Context, seat: Seat) -> bool:
    if not seat.attends:
        return False
    preferences = ctx.chat(seat.player).preferences
    return not table.slow or (preferences.reminders and preferences.away_until <= ctx.wall)
