"""Streams finished hands out of the database, as records or as lines of the ledger."""

import json
from collections.abc import Iterator
from datetime import UTC, datetime
from functools import cache
from itertools import groupby
from operator import attrgetter
from typing import Any, NamedTuple

from sqlalchemy import Connection, func, select

from bot.store.hands import exported
from bot.store.progress import Progress
from bot.store.schema import ChatRow, HandRow, TableRow, table_of
from bot.tables.profiles import computer_letter


class Selection(NamedTuple):
    table: int | None = None
    game: str | None = None
    since: datetime | None = None
    before: datetime | None = None


class LedgerLine(NamedTuple):
    """One seat's result in one hand."""

    finished_utc: str
    table: int
    hand: int
    game: str
    seat: int
    player_id: str
    player: str
    platform: str
    amount: int
    unit: str


def records(
    connection: Connection, selection: Selection, progress: Progress | None = None
) -> Iterator[dict[str, Any]]:
    for table_id, hands in groupby(_hands(connection, selection, progress), attrgetter("table_id")):
        document = _document(connection, table_id)
        for hand in hands:
            yield exported(hand, document)


def ledger_lines(
    connection: Connection, selection: Selection, progress: Progress | None = None
) -> Iterator[LedgerLine]:
    chats = table_of(ChatRow).c

    @cache
    def identify(player: int) -> tuple[str, str, str]:
        if player < 0:
            return f"computer-{-player}", f"🤖 Bot {computer_letter(-player)}", ""
        query = select(chats.name, chats.platform).where(chats.id == player)
        name, platform = connection.execute(query).first() or ("", "")
        return f"person-{player}", name or "(forgotten)", platform

    for hand in _hands(connection, selection, progress):
        finished = f"{datetime.fromtimestamp(hand.finished_on, UTC):%Y-%m-%d %H:%M:%S}"
        about = finished, hand.table_id, hand.number, hand.game
        results = zip(json.loads(hand.players), json.loads(hand.record)["result"], strict=True)
        for seat, (player, amount) in enumerate(results):
            yield LedgerLine(*about, seat, *identify(player), amount, hand.unit or "points")


def _hands(
    connection: Connection, selection: Selection, progress: Progress | None
) -> Iterator[Any]:
    hands = table_of(HandRow)
    query = select(hands).order_by(hands.c.table_id, hands.c.number)
    if selection.table is not None:
        query = query.where(hands.c.table_id == selection.table)
    if selection.game:
        query = query.where(hands.c.game == selection.game)
    if selection.since:
        query = query.where(hands.c.finished_on >= selection.since.timestamp())
    if selection.before:
        query = query.where(hands.c.finished_on < selection.before.timestamp())
    counting = query.with_only_columns(func.count(hands.c.id)).order_by(None)
    total, done = connection.scalar(counting) if progress else None, 0
    for batch in connection.execute(query.execution_options(yield_per=500)).partitions():
        if progress:
            progress("Exporting", done, total)
        yield from batch
        done += len(batch)


def _document(connection: Connection, table_id: int) -> dict[str, Any]:
    """Empty if the table cannot be read, so that its hands are exported all the same."""
    tables = table_of(TableRow).c
    try:
        stored = connection.scalar(select(tables.document).where(tables.id == table_id))
        document = json.loads(stored or "{}")
    except ValueError:
        return {}
    return document if isinstance(document, dict) else {}
