"""The end of a hand, and of a table."""

from bot.clock import DAY
from bot.tables import calls, knockout, moments, standings, talk, turns
from bot.tables.context import Context
from bot.tables.events import (
    CloseReason,
    Events,
    HandEnded,
    HandSettled,
    InterludeEnded,
    LobbyEnded,
    TableClosed,
    Unattended,
)
from bot.tables.model import Table
from bot.tables.phases import Closed, Interlude, Lobby, Paused
from bot.tables.surfaces import sees_group, surface_of

_LONGEST_INTERLUDE = 300


def idle_limit(table: Table) -> int:
    """How long a paused table waits before it closes."""
    return 14 * DAY if table.slow else DAY


def new_lobby(table: Table, ctx: Context) -> Lobby:
    return Lobby(ctx.now + (idle_limit(table) if table.slow else 2 * 3600))


def pause_between_hands(turn: int) -> float:
    return min(max(turn / 2, min(15, 3 * turn)), _LONGEST_INTERLUDE)


def settle(table: Table, ctx: Context) -> Events:
    game, hand = table.game, table.current
    result = game.result(table.state)
    assert result is not None
    standings.enter(table, result)
    knockout.carry(table)
    moments.note(table, result)
    _keep_secret_figures(table)
    leader = hand.players[game.next_leader(result, table.options) % len(result)]
    table.lead = table.seat(leader).position
    is_last = table.closing or not table.people or table.played == table.most_hands
    is_last |= knockout.is_decided(table)
    goes_on = not is_last and can_go_on(table)
    wait = _interlude(table, ctx)
    events = _stop_play(table, is_void=False)
    offered = _away_from_the_board(table, ctx) if goes_on and wait else []
    events.append(HandSettled(table.snapshot(), result, offered, is_last))
    events += talk.react_to_result(table, ctx, result)
    table.enter(Interlude(ctx.now + wait, offered))
    table.votes.pop("void", None)
    drop_empty_venues(table)
    if is_last:
        events += _shut(table, ctx, "")
    elif isinstance(table.phase, Paused):
        table.phase.until = ctx.now + idle_limit(table)
    elif not goes_on:
        events += hold(table, ctx)
    return events


def can_go_on(table: Table) -> bool:
    return table.can_be_dealt and any(seat.attends for seat in table.seats)


def hold(table: Table, ctx: Context) -> Events:
    """No hand can be dealt: wait for players, or for those who are away."""
    if knockout.is_decided(table):
        return close(table, ctx)
    events = end_wait(table)
    if not table.can_be_dealt:
        table.phase = new_lobby(table, ctx)
        return events
    table.phase = Paused(Interlude(ctx.now), "unattended", ctx.now + idle_limit(table))
    return [*events, Unattended(idle_limit(table))]


def close(table: Table, ctx: Context, reason: CloseReason = "") -> Events:
    """Close the table. A hand under way is void."""
    events = _stop_play(table, is_void=True) if table.hand else end_wait(table)
    return events + _shut(table, ctx, reason)


def _shut(table: Table, ctx: Context, reason: CloseReason) -> Events:
    table.phase = Closed(ctx.now)
    figures = {seat.player: seat.score.secret_figures for seat in table.seats if table.reveal}
    for seat in table.seats:
        seat.score.secret_figures = {}
    return [TableClosed(reason, figures)]


def end_wait(table: Table) -> Events:
    """The lobby, or the time between two hands, is over."""
    return [(LobbyEnded if table.in_lobby else InterludeEnded)(table.snapshot())]


def drop_empty_venues(table: Table) -> None:
    used = {seat.chat for seat in table.people}
    if used:
        table.venues = [
            venue
            for venue in table.venues
            if venue.chat in used or (venue.chat == table.home and not venue.private)
        ]


def _interlude(table: Table, ctx: Context) -> float:
    if len(table.people) == 1 and all(venue.private for venue in table.venues):
        return table.turn  # alone with computers, one goes on when one is ready
    return pause_between_hands(table.turn) if ctx.policy.pacing else 0


def _away_from_the_board(table: Table, ctx: Context) -> list[int]:
    """Those who have played in private, while the group has the button for the next hand."""
    seats = [seat for seat in table.people_playing if sees_group(table, ctx, seat)]
    return [seat.player for seat in seats if surface_of(table, ctx, seat) == "private"]


def _stop_play(table: Table, *, is_void: bool) -> Events:
    hand = table.current
    events = [event for turn in table.turns for event in turns.end(table, turn)]
    events.append(HandEnded(table.snapshot(), is_void))
    for player in hand.players:
        events += calls.withdraw(table, table.seat(player))
    return events


def _keep_secret_figures(table: Table) -> None:
    """A figure that would betray a hand waits in its seat until the table closes."""
    secret = [figure for figure in table.game.figures if figure.secret]
    figures = table.game.outcome(table.state).figures
    absent = standings.stood_in_for(table)
    for player, values in zip(table.current.players, figures, strict=False):
        kept = table.seat(player).score.secret_figures
        for figure in secret if player > 0 and player not in absent else ():
            if value := int(values.get(figure.id, 0)):
                kept[figure.id] = figure.merge(kept.get(figure.id, 0), value)
