"""Each person's skill at a game, among the people of one chat."""

from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import select

from bot.store.schema import ChatRow, RatingRow, table_of
from bot.store.transaction import Transaction


class Rating(NamedTuple):
    game: str
    person: int
    points: float
    week: int  # of the latest hand
    week_gain: int  # in that week


_ratings, _chats = table_of(RatingRow), table_of(ChatRow)
_r = _ratings.c
_read = select(*(_r[name] for name in Rating._fields))


def in_chat(tx: Transaction, chat_id: int, game: str) -> list[Rating]:
    return [Rating(*row) for row in tx.execute(_read.where(_r.chat_id == chat_id, _r.game == game))]


def lock(tx: Transaction, chat_id: int, game: str, people: Iterable[int]) -> dict[int, Rating]:
    """The ratings that these people have. The chat's row is the lock, as it is for the ledger."""
    tx.execute(select(_chats.c.id).where(_chats.c.id == chat_id).with_for_update(key_share=True))
    query = _read.where(_r.chat_id == chat_id, _r.game == game, _r.person.in_(people))
    return {row.person: Rating(*row) for row in tx.execute(query)}


def save(tx: Transaction, chat_id: int, ratings: Iterable[Rating]) -> None:
    new = tx.upsert(_ratings)
    changed = {name: new.excluded[name] for name in Rating._fields}
    tx.execute_each(
        new.on_conflict_do_update(index_elements=_ratings.primary_key, set_=changed),
        [{"chat_id": chat_id, **rating._asdict()} for rating in ratings],
    )
