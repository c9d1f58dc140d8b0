"""Running sums: each chat's totals, and each person's figures."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from sqlalchemy import bindparam, case, delete, insert, select, update

from bot.store.schema import ChatHandRow, ChatRow, FigureRow, TotalRow, table_of
from bot.store.transaction import Statement, Transaction, every_column

NIGHT_GAP = 6 * 3600


class Total(NamedTuple):
    period: str
    game: str
    unit: str
    player: int
    amount: int
    hands: int


_chats, _counted = table_of(ChatRow), table_of(ChatHandRow)
_totals, _figures = table_of(TotalRow), table_of(FigureRow)
_t, _f = _totals.c, _figures.c
_this_chat = _chats.c.id == bindparam("chat")
_last_hand = select(_chats.c.last_hand_on).where(_this_chat)

_LAST_HAND = Statement(_last_hand)
_LOCK_LAST_HAND = Statement(_last_hand.with_for_update(key_share=True))
_TOUCH = Statement(update(_chats).where(_this_chat).values(last_hand_on=bindparam("now")))
_END_NIGHT = Statement(delete(_totals).where(_t.chat_id == bindparam("chat"), _t.period == "night"))
_COUNT_HAND = Statement(insert(_counted).values(every_column(_counted)))
_ADD_TOTAL = Statement(
    lambda upsert: (
        upsert(_totals)
        .values(every_column(_totals))
        .on_conflict_do_update(
            index_elements=list(_totals.primary_key),
            set_={name: _t[name] + bindparam(name) for name in ("amount", "hands")},
        )
    )
)
_TOTALS = Statement(
    select(*(_t[name] for name in Total._fields)).where(_t.chat_id == bindparam("chat"))
)
_SUM_FIGURE, _BEST_FIGURE = (
    Statement(
        lambda upsert, merged=merged: (  # type: ignore[misc]
            upsert(_figures)
            .values(every_column(_figures))
            .on_conflict_do_update(
                index_elements=list(_figures.primary_key), set_={"value": merged}
            )
        )
    )
    for merged in (
        _f.value + bindparam("value"),
        case((_f.value < bindparam("value"), bindparam("value")), else_=_f.value),
    )
)
_FIGURES = Statement(select(_f.game, _f.figure, _f.value).where(_f.person == bindparam("person")))


def enter(
    tx: Transaction,
    chat_ids: Iterable[int],
    hand_id: int,
    account: tuple[str, str],
    amounts: Mapping[int, int],
    now: float,
) -> None:
    """Count a hand in each chat, under its game and unit."""
    game, unit = account
    for chat_id in sorted(chat_ids):
        if now - tx.row(_LOCK_LAST_HAND, chat=chat_id)[0] > NIGHT_GAP:
            tx.run(_END_NIGHT, chat=chat_id)
        tx.run(_TOUCH, chat=chat_id, now=now)
        tx.run(_COUNT_HAND, chat_id=chat_id, hand_id=hand_id)
        rows = [
            {"chat_id": chat_id, **Total(period, game, unit, player, amount, 1)._asdict()}
            for period in ("all", "night")
            for player, amount in amounts.items()
        ]
        tx.run_each(_ADD_TOTAL, rows)


def totals(tx: Transaction, chat_id: int, now: float) -> list[Total]:
    night_is_over = now - tx.row(_LAST_HAND, chat=chat_id)[0] > NIGHT_GAP
    found = map(Total._make, tx.rows(_TOTALS, chat=chat_id))
    return [total for total in found if total.period == "all" or not night_is_over]


def add_figure(
    tx: Transaction, person: int, game: str, figure: str, value: int, *, best: bool = False
) -> None:
    statement = _BEST_FIGURE if best else _SUM_FIGURE
    tx.run(statement, person=person, game=game, figure=figure, value=value)


def figures(tx: Transaction, person: int) -> dict[str, dict[str, int]]:
    by_game: dict[str, dict[str, int]] = {}
    for game, figure, value in tx.rows(_FIGURES, person=person):
        by_game.setdefault(game, {})[figure] = value
    return by_game
