"""The table that follows a closed one: who is called to it, or kept for it."""

from collections.abc import Container

from bot.tables.context import Context
from bot.tables.events import Events, RematchCalled
from bot.tables.model import Table, Venue
from bot.tables.phases import Closed
from bot.tables.quiet import keeps_quiet
from bot.tables.seat import Seat

_STILL_TOGETHER = 15 * 60
_BETWEEN_CALLS = 600  # opening and leaving again and again must not ring everybody each time
_STILL_UP = 1800  # seconds after a move


def following(table: Table) -> int:
    """The table that was opened as this one's rematch, or 0."""
    return table.phase.rematch if isinstance(table.phase, Closed) else 0


def follow(old: Table, new: Table) -> None:
    assert isinstance(old.phase, Closed)
    old.phase.rematch = new.id


def still_there(old: Table, ctx: Context, caller: int) -> list[Seat]:
    """Those whom one of them may take along to another game. Later they will have gone."""
    assert isinstance(old.phase, Closed)
    is_soon = ctx.now - old.phase.at < max(_STILL_TOGETHER, old.turn)
    return [seat for seat in old.people if seat.attends and is_soon and old.is_seated(caller)]


def call(old: Table, ctx: Context, caller: int, barred: Container[int]) -> Events:
    assert isinstance(old.phase, Closed)
    if ctx.now - old.phase.rematch_called_at < _BETWEEN_CALLS:
        return []
    old.phase.rematch_called_at = ctx.now
    others = [s for s in old.people if s.player != caller and s.player not in barred]
    others = [seat for seat in others if old.slow or not _has_gone_to_bed(ctx, seat)]
    return [RematchCalled(caller, {seat.player: _venue_for(old, ctx, seat) for seat in others})]


def _has_gone_to_bed(ctx: Context, seat: Seat) -> bool:
    """A live table's call rings, and its button may be pressed long after the last hand."""
    return ctx.now - seat.active_at > _STILL_UP and keeps_quiet(ctx.chat(seat.player), ctx.wall)


def _venue_for(old: Table, ctx: Context, seat: Seat) -> Venue:
    """At a slow table, people may never look at the group."""
    private = Venue(seat.player, private=True)
    if old.slow and ctx.chat(seat.player).reachable:
        return private
    return old.venue_of(seat.chat) or private
