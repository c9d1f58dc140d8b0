"""Enters what has happened to a table in the records, the ledger and the players' figures."""

import json
from collections.abc import Mapping

from bot.manager.ratings import rate
from bot.manager.unit_of_work import UnitOfWork
from bot.store import hands, invites, ledger
from bot.tables import night
from bot.tables.events import Events, HandSettled, Moved, TableClosed
from bot.tables.model import Table
from bot.tables.standings import amounts, stood_in_for


def record(work: UnitOfWork, table: Table, events: Events) -> None:
    for event in events:
        match event:
            case Moved():
                work.moves.append(table.game_id)
            case HandSettled():
                _enter_hand(work, event.table, event.result)
                _count_figures(work, event.table)
                rate(work, event.table, event.result)
            case TableClosed():
                invites.withdraw(work.tx, table.id)
                if work.wall - hands.last_finished_on(work.tx, table.id) <= ledger.NIGHT_GAP:
                    ledger.enter_night(work.tx, _chats_of(table), night.points(table))
                for player, figures in sorted(event.figures.items()):
                    _add_figures(work, table, player, figures)


def _enter_hand(work: UnitOfWork, table: Table, result: tuple[int, ...]) -> None:
    hand = table.current
    carried = {"carried": hand.carried} if hand.carried else {}
    start = table.game.starting_total(table.options)
    stored = hands.StoredHand(
        table.id,
        hand.number,
        table.game_id,
        table.unit,
        work.wall,
        json.dumps(hand.players),
        hand.fresh,
        json.dumps(table.record.to_json(result) | carried, separators=(",", ":")),
        json.dumps(hand.chosen, separators=(",", ":")),
        json.dumps([table.seat(player).score.total - start for player in hand.players]),
    )
    hand_id = hands.add(work.tx, stored)
    account, absent = (table.game_id, table.unit), stood_in_for(table)
    ledger.enter(
        work.tx, _chats_of(table), hand_id, account, amounts(table, result), absent, work.wall
    )


def _chats_of(table: Table) -> set[int]:
    return {venue.chat for venue in table.venues}


def _count_figures(work: UnitOfWork, table: Table) -> None:
    outcome = table.game.outcome(table.state)
    public = [figure.id for figure in table.game.figures if not figure.secret]
    seats = {player: seat for seat, player in enumerate(table.current.players)}
    for player in sorted(seats.keys() - stood_in_for(table)):
        seat = seats[player]
        values = outcome.figures[seat] if outcome.figures else {}
        figures = {"hands": 1, "wins": int(seat in outcome.winners)}
        _add_figures(work, table, player, figures | {f: int(values.get(f, 0)) for f in public})


def _add_figures(work: UnitOfWork, table: Table, player: int, figures: Mapping[str, int]) -> None:
    if player < 0 or not work.chat(player).platform:  # a computer, or forgotten
        return
    best = {figure.id for figure in table.game.figures if figure.best}
    for name, value in figures.items():
        if value:
            ledger.add_figure(work.tx, player, table.game_id, name, value, best=name in best)
