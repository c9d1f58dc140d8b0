"""The end of a hand, and of a table."""

import json
from collections.abc import Sequence

from bot.messages import publish, results
from bot.store import hands, invites, ledger
from bot.strings import _
from bot.tables import turns
from bot.tables.model import Table, Venue
from bot.tables.states import record_of
from bot.tables.work import OpenTable
from games.text import Text

_DAY = 24 * 3600
_LONGEST_INTERLUDE = 300


def patience(table: Table) -> int:
    """How long a table waits, in its lobby or paused, before it closes."""
    if table.slow:
        return 14 * _DAY
    return 2 * 3600 if table.phase == "lobby" and not table.paused else _DAY


def settle(opened: OpenTable) -> None:
    table, hand, work = opened.table, opened.hand, opened.work
    result = opened.game.result(opened.state)
    assert result is not None
    _record(opened, result)
    for player, amount in zip(hand.players, result, strict=True):
        seat = table.seat(player)
        seat.total += amount
        seat.hands += 1
    table.played += 1
    table.leader = hand.players[opened.game.next_leader(result, table.options) % len(result)]
    is_last = table.closing or not table.people or table.played == table.most_hands
    goes_on = not is_last and can_go_on(table)
    wait = _interlude(opened)
    _clear_turns(opened)
    publish.finish_hand(opened, offer_next=goes_on and wait > 0, is_last=is_last)
    table.hand, table.phase, table.until = None, "interlude", work.now + wait
    table.votes.pop("void", None)
    drop_empty_venues(table)
    if is_last:
        close(opened)
    elif table.paused:
        table.until = work.now + patience(table)
    elif not goes_on:
        hold(opened)


def can_go_on(table: Table) -> bool:
    return len(table.present) in table.game.seats and any(seat.attends for seat in table.seats)


def hold(opened: OpenTable) -> None:
    """No hand can be dealt: wait for players, or for those who are away."""
    table = opened.table
    if len(table.present) in table.game.seats:
        table.paused = "unattended"
        opened.announce(results.unattended(opened, patience(table)))
    else:
        table.phase = "lobby"
    table.until = opened.work.now + patience(table)


def close(opened: OpenTable, reason: Text = "") -> None:
    """Close the table. A hand under way is void."""
    table, work = opened.table, opened.work
    if table.hand:
        _clear_turns(opened)
        publish.void_hand(opened)
    elif table.phase == "lobby":
        publish.finish_lobby(opened)
    table.hand, table.closed = None, True
    invites.withdraw(work.tx, table.id)
    best = {figure.id for figure in opened.game.figures if figure.best}
    for seat in sorted(table.seats, key=lambda seat: seat.player):
        if table.reveal and seat.secret_figures and work.chat(seat.player).platform:
            for name, value in seat.secret_figures.items():
                ledger.add_figure(
                    work.tx, seat.player, table.game_id, name, value, best=name in best
                )
        seat.secret_figures = {}
    # At a slow table, people may never look at the group.
    absent = [s for s in table.people if table.slow and not table.venue_of(s.player)]
    readers = [*table.venues, *(Venue(seat.player, private=True) for seat in absent)]
    opened.announce(results.closing(opened, reason), readers)
    table.shown = {}


def abandon(opened: OpenTable) -> None:
    close(opened, _("Nobody came back to it."))


def _interlude(opened: OpenTable) -> float:
    table = opened.table
    if len(table.people) == 1 and all(venue.private for venue in table.venues):
        return table.turn  # alone with computers, one goes on when one is ready
    if not opened.work.policy.pacing:
        return 0
    return min(max(table.turn / 2, min(15, 3 * table.turn)), _LONGEST_INTERLUDE)


def _clear_turns(opened: OpenTable) -> None:
    for turn in list(opened.hand.turns):
        turns.end(opened, turn)


def drop_empty_venues(table: Table) -> None:
    used = {seat.chat for seat in table.people}
    if used:
        table.venues = [
            venue
            for venue in table.venues
            if venue.chat in used or (venue.chat == table.home and not venue.private)
        ]


def _record(opened: OpenTable, result: Sequence[int]) -> None:
    table, hand, work = opened.table, opened.hand, opened.work
    stored = hands.StoredHand(
        table.id,
        hand.number,
        table.game_id,
        table.unit,
        work.wall,
        json.dumps(hand.players),
        hand.fresh,
        json.dumps(record_of(table, hand).to_json(result), separators=(",", ":")),
    )
    amounts = dict(zip(hand.players, result, strict=True))
    chats = {venue.chat for venue in table.venues}
    hand_id = hands.add(work.tx, stored)
    ledger.enter(work.tx, chats, hand_id, (table.game_id, table.unit), amounts, work.wall)
    _count_figures(opened)


def _count_figures(opened: OpenTable) -> None:
    outcome, work, game = opened.game.outcome(opened.state), opened.work, opened.game
    for player, index in sorted((p, i) for i, p in enumerate(opened.hand.players)):
        if player < 0 or not work.chat(player).platform:  # a computer, or forgotten
            continue
        ledger.add_figure(work.tx, player, game.id, "hands", 1)
        if index in outcome.winners:
            ledger.add_figure(work.tx, player, game.id, "wins", 1)
        values = outcome.figures[index] if outcome.figures else {}
        kept = opened.table.seat(player).secret_figures
        for figure in game.figures:
            value, before = int(values.get(figure.id, 0)), kept.get(figure.id, 0)
            if value and figure.secret:
                kept[figure.id] = max(before, value) if figure.best else before + value
            elif value:
                ledger.add_figure(work.tx, player, game.id, figure.id, value, best=figure.best)
