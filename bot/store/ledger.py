"""Running sums: each chat's totals, and each person's figures."""

from collections.abc import Callable, Container, Iterable, Mapping
from functools import cache
from typing import NamedTuple

from sqlalchemy import Executable, Table, case, delete, insert, select, update

from bot.store.schema import ChatHandRow, ChatRow, FigureRow, TotalRow, table_of
from bot.store.transaction import Transaction, Upsert

NIGHT_GAP = 6 * 3600
NIGHT = ""  # in place of a game: the night's points, with tables in place of hands


class Total(NamedTuple):
    period: str
    game: str
    unit: str
    player: int
    amount: int
    hands: int
    stood_in: int


_chats, _counted = table_of(ChatRow), table_of(ChatHandRow)
_totals, _figures = table_of(TotalRow), table_of(FigureRow)
_c, _t, _f = _chats.c, _totals.c, _figures.c


def enter(
    tx: Transaction,
    chat_ids: Iterable[int],
    hand_id: int,
    account: tuple[str, str],
    amounts: Mapping[int, int],
    stood_in: Container[int],
    now: float,
) -> None:
    """Count a hand in each chat, under its game and unit."""
    game, unit = account
    for chat_id in sorted(chat_ids):
        last_hand = select(_c.last_hand_on).where(_c.id == chat_id).with_for_update(key_share=True)
        if now - tx.execute(last_hand).scalar_one() > NIGHT_GAP:
            tx.execute(delete(_totals).where(_t.chat_id == chat_id, _t.period == "night"))
        tx.execute(update(_chats).where(_c.id == chat_id).values(last_hand_on=now))
        tx.execute(insert(_counted).values(chat_id=chat_id, hand_id=hand_id))
        rows = [
            Total(period, game, unit, player, amount, 1, int(player in stood_in))
            for period in ("all", "night")
            for player, amount in amounts.items()
        ]
        _add(tx, chat_id, rows)


def enter_night(tx: Transaction, chat_ids: Iterable[int], points: Mapping[int, int]) -> None:
    rows = [Total("night", NIGHT, "", player, amount, 1, 0) for player, amount in points.items()]
    for chat_id in sorted(chat_ids):
        _add(tx, chat_id, sorted(rows))


def totals(tx: Transaction, chat_id: int, period: str, game: str | None) -> list[Total]:
    """Of one game, or of all. The last night's stay until the next begins."""
    query = select(*(_t[name] for name in Total._fields))
    query = query.where(_t.chat_id == chat_id, _t.period == period)
    return [
        Total(*row) for row in tx.execute(query if game is None else query.where(_t.game == game))
    ]


def games(tx: Transaction, chat_id: int) -> list[str]:
    query = select(_t.game).where(_t.chat_id == chat_id, _t.period == "all").distinct()
    return list(tx.execute(query.order_by(_t.game)).scalars())


def add_figure(
    tx: Transaction, person: int, game: str, figure: str, value: int, *, best: bool = False
) -> None:
    tx.execute(_merge(tx.upsert, best), person=person, game=game, figure=figure, value=value)


def figures(tx: Transaction, person: int) -> dict[str, dict[str, int]]:
    by_game: dict[str, dict[str, int]] = {}
    for row in tx.execute(select(_figures).where(_f.person == person)):
        by_game.setdefault(row.game, {})[row.figure] = row.value
    return by_game


def _add(tx: Transaction, chat_id: int, rows: Iterable[Total]) -> None:
    tx.execute_each(_sum(tx.upsert), [{"chat_id": chat_id, **row._asdict()} for row in rows])


@cache
def _sum(upsert: Callable[[Table], Upsert]) -> Executable:
    new = upsert(_totals)
    sums = {name: _t[name] + new.excluded[name] for name in ("amount", "hands", "stood_in")}
    return new.on_conflict_do_update(index_elements=_totals.primary_key, set_=sums)


@cache
def _merge(upsert: Callable[[Table], Upsert], best: bool) -> Executable:
    new = upsert(_figures)
    value = new.excluded.value
    merged = case((_f.value < value, value), else_=_f.value) if best else _f.value + value
    return new.on_conflict_do_update(index_elements=_figures.primary_key, set_={"value": merged})
