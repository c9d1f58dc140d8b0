"""Removes the rows that nobody needs any more.

Each pass is made in short steps, so that no move waits for it. A step takes the key at which the
last one ended, and returns its own, or None when the pass is over.
"""

from collections.abc import Collection
from typing import Any

import msgspec
from sqlalchemy import Column, ColumnElement, delete, exists, func, select, update

from bot.clock import DAY
from bot.store import outbox, schema
from bot.store.schema import table_of
from bot.store.transaction import Transaction

_UNPLAYED_KEPT = 30 * DAY  # a table that closed without a finished hand, for its Rematch button
_UNDELIVERED_KEPT = 30 * DAY
_SLOTS_KEPT = 2 * DAY  # after the table has closed
_STEP = 200

_c, _t = table_of(schema.ChatRow).c, table_of(schema.TableRow).c
_h, _counted = table_of(schema.HandRow).c, table_of(schema.ChatHandRow).c
_m, _i = table_of(schema.MemberRow).c, table_of(schema.InviteRow).c
_o, _p = table_of(schema.OutboxRow).c, table_of(schema.PostedRow).c
_totals, _ratings = table_of(schema.TotalRow).c, table_of(schema.RatingRow).c
_figures, _pads = table_of(schema.FigureRow).c, table_of(schema.PadRow).c
_next_game = table_of(schema.NextGameRow).c


def expired(tx: Transaction, namespace: str, now_at: float, now_on: float) -> None:
    """Invitations, and messages for a platform that no worker has served for a long time."""
    tx.execute(delete(_i.code.table).where(_i.expires_on < now_on))
    too_old = _o.namespace == namespace, _o.queued_at < now_at - _UNDELIVERED_KEPT
    tx.execute(delete(_o.id.table).where(*too_old))


def closed_tables(tx: Transaction, after: int, now: float, retention: float | None) -> int | None:
    """A table goes whole, as its replay and its proofs need every hand. The ledger has its sums."""
    step = select(_t.id).where(_t.id > after).order_by(_t.id).limit(_STEP)
    if not (ids := tx.execute(step).scalars().all()):
        return None
    closed = _t.id.in_(ids), _t.wake_at.is_(None)
    last_hand = select(func.max(_h.finished_on)).where(_h.table_id == _t.id).scalar_subquery()
    undated = update(_t.id.table).where(*closed, _t.ended_on.is_(None))
    tx.execute(undated.values(ended_on=func.coalesce(last_hand, now)))

    is_old = (_t.ended_on < now - _UNPLAYED_KEPT) & ~exists().where(_h.table_id == _t.id)
    if retention:
        is_old |= _t.ended_on < now - retention
    if old := tx.execute(select(_t.id).where(*closed, is_old)).scalars().all():
        its_chats = select(_m.chat_id).where(_m.table_id.in_(old))
        its_hands = select(_h.id).where(_h.table_id.in_(old))
        counted = _counted.chat_id.in_(its_chats), _counted.hand_id.in_(its_hands)
        tx.execute(delete(_counted.hand_id.table).where(*counted))
        _remove(tx, old, _h.table_id, _m.table_id, _i.table_id, _t.id)
    return int(ids[-1])


def slots(tx: Transaction, after: int, now: float) -> int | None:
    """Where the messages of closed tables are, which will never be edited again."""
    step = select(_p.chat_id).where(_p.chat_id > after).distinct().order_by(_p.chat_id)
    if not (chats := tx.execute(step.limit(_STEP)).scalars().all()):
        return None
    posted = tx.execute(select(_p.chat_id, _p.slot).where(_p.chat_id.in_(chats))).all()
    owners = {row: int(owner) for row in posted if (owner := row.slot.partition(":")[0]).isdigit()}
    is_recent = func.coalesce(_t.ended_on, now) > now - _SLOTS_KEPT
    in_use = select(_t.id).where(_t.id.in_(set(owners.values())), is_recent)
    kept = set(tx.execute(in_use).scalars())
    unused = {(row.chat_id, row.slot): None for row, table in owners.items() if table not in kept}
    outbox.record_posts(tx, unused)
    return int(chats[-1])


def abandoned_chats(tx: Transaction, after: int, now: float, retention: float) -> int | None:
    """Those that have been silent for the whole period, and whose tables are all gone.

    One that the bot can still write to keeps its scores, and whoever is in another chat's scores
    keeps their name. What admins have forbidden stays forbidden.
    """
    # An erased person's empty row stays, as a restore learns from it whom to erase again.
    step = select(_c.id).where(_c.id > after, _c.platform != "").order_by(_c.id).limit(_STEP)
    if not (ids := tx.execute(step).scalars().all()):
        return None
    undated = update(_c.id.table).where(_c.id.in_(ids), _c.active_on == 0)
    tx.execute(undated.values(active_on=now))

    has_scores = _is_in(_totals.chat_id) | _is_in(_figures.person) | _is_in(_pads.keeper)
    silent = select(_c.id, _c.preferences).where(
        _c.id.in_(ids),
        _c.active_on < now - retention - DAY,
        ~(_is_in(_m.chat_id) | _is_in(_o.chat_id) | _is_in(_pads.chat_id, _pads.keeper != _c.id)),
        ~(_c.reachable & has_scores),
    )
    rows = tx.execute(silent.with_for_update(skip_locked=True))
    gone = {chat for chat, preferences in rows if not _has_admins_rules(preferences)}
    for person, chat in (_totals.player, _totals.chat_id), (_ratings.person, _ratings.chat_id):
        if gone:
            named = select(person).where(person.in_(gone), chat != person).distinct()
            gone -= set(tx.execute(named).scalars())
    if gone:
        _remove(tx, gone, _totals.chat_id, _ratings.chat_id, _figures.person, _pads.keeper)
        _remove(tx, gone, _counted.chat_id, _next_game.chat_id, _next_game.person)
        _remove(tx, gone, _p.chat_id, _c.id)
    return int(ids[-1])


def _is_in(column: Column[Any], *conditions: ColumnElement[bool]) -> ColumnElement[bool]:
    return exists().where(column == _c.id, *conditions)


def _has_admins_rules(preferences: str) -> bool:
    return bool({"admins_only", "places"} & msgspec.json.decode(preferences).keys())


def _remove(tx: Transaction, ids: Collection[int], *columns: Column[Any]) -> None:
    for column in columns:
        tx.execute(delete(column.table).where(column.in_(ids)))
