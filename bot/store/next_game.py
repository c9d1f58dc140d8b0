"""Who is to be told when a group next opens a table."""

from collections.abc import Collection

from sqlalchemy import delete, select

from bot.store.schema import NextGameRow, table_of
from bot.store.transaction import Transaction

_next_game = table_of(NextGameRow)
_n = _next_game.c


def add(tx: Transaction, chat_id: int, person: int, thread: str) -> None:
    new = tx.upsert(_next_game).values(chat_id=chat_id, person=person, thread=thread)
    tx.execute(
        new.on_conflict_do_update(index_elements=_next_game.primary_key, set_={"thread": thread})
    )


def waiting(tx: Transaction, chat_id: int) -> dict[int, str]:
    """Each person, with the thread in which they asked. They are locked, to be told only once."""
    query = select(_n.person, _n.thread).where(_n.chat_id == chat_id).order_by(_n.person)
    return {row.person: row.thread for row in tx.execute(query.with_for_update())}


def remove(tx: Transaction, chat_id: int, people: Collection[int]) -> None:
    if people:
        tx.execute(delete(_next_game).where(_n.chat_id == chat_id, _n.person.in_(people)))


def erase(tx: Transaction, chat_id: int) -> None:
    """Take a person off every list, or empty a group's list."""
    tx.execute(delete(_next_game).where((_n.person == chat_id) | (_n.chat_id == chat_id)))
