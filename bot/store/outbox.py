"""Messages waiting to be delivered, and where the delivered ones are."""

from collections.abc import Iterable, Mapping, Sequence
from enum import IntEnum
from typing import Any, Literal, NamedTuple, TypeAlias

from sqlalchemy import and_, bindparam, delete, func, insert, select, update

from bot.chat import Place
from bot.store.schema import ChatRow, OutboxRow, PostedRow, table_of
from bot.store.transaction import Transaction

Action: TypeAlias = Literal[
    "post",  # a new message; in a slot, it takes the place of the old one
    "update",  # edit the slot's message, or post it if there is none
    "keep",  # the same for the last time: the message stays, and the slot is forgotten
    "finish",  # like keep, but skipped if the slot has no message
    "retract",  # remove the slot's message
    "replace",  # edit the message whose id is given as the slot
    "hide",  # show it in the hidden message that its content names, and never anywhere else
    "check",  # show nothing, but find out whether the platform works
]


class Priority(IntEnum):
    PROMPT = 0  # asks for a decision, or warns of its deadline. No clock runs while it waits
    NEWS = 1  # a settlement, an answer or an announcement
    BOARD = 2
    REST = 3  # a waiting player's hand, and tidying up


class New(NamedTuple):
    platform: str
    chat_id: int
    content: str  # its `Content`, as JSON
    thread: str
    slot: str
    action: Action
    prompt: int
    priority: int


class Posted(NamedTuple):
    messages: str
    posted_at: float


class Entry(NamedTuple):
    """A row of the outbox, as it was claimed."""

    id: int
    chat_id: int
    slot: str
    action: Action
    prompt: int
    content: str
    priority: int
    sender: int
    queued_at: float
    place: Place
    posted: Posted | None


_outbox, _posted, _chats = table_of(OutboxRow), table_of(PostedRow), table_of(ChatRow)
_o, _p, _c = _outbox.c, _posted.c, _chats.c
_whereabouts = [_p[name] for name in Posted._fields]
_unclaimed = (
    select(*(_o[name] for name in Entry._fields[:-2]))
    .add_columns(_o.platform, _c.address, _o.thread, _c.private, *_whereabouts)
    .join_from(_outbox, _chats, _c.id == _o.chat_id)
    .outerjoin(_posted, and_(_p.chat_id == _o.chat_id, _p.slot == _o.slot))
    .where(
        _o.worker == "",
        _o.namespace == bindparam("namespace"),
        _o.platform == bindparam("platform"),
    )
    .order_by(_o.id)
    .limit(bindparam("most"))
)
_add, _add_post = insert(_outbox), insert(_posted)
_forget_post = delete(_posted).where(_p.chat_id == bindparam("chat"), _p.slot == bindparam("name"))
_claim = update(_outbox).where(_o.id == bindparam("row"))
_remove = delete(_outbox).where(_o.id == bindparam("row"))


def add(tx: Transaction, namespace: str, now: float, messages: Sequence[New], sender: int) -> None:
    common = {"namespace": namespace, "worker": "", "queued_at": now}
    rows = [
        common | new._asdict() | {"sender": 0 if new.priority == Priority.PROMPT else sender}
        for new in messages
    ]
    tx.execute_each(_add, rows)


def claim(tx: Transaction, namespace: str, platform: str, worker: str, most: int) -> list[Entry]:
    """Take the oldest messages that are not yet taken."""
    rows = tx.execute(_unclaimed, namespace=namespace, platform=platform, most=most)
    entries = list(map(_entry, rows))
    claimed = [{"row": entry.id, "worker": worker} for entry in entries]
    tx.execute_each(_claim, claimed)
    return entries


def release(tx: Transaction, namespace: str, platform: str) -> None:
    tx.execute(
        update(_outbox).where(_o.namespace == namespace, _o.platform == platform).values(worker="")
    )


def remove(tx: Transaction, ids: Iterable[int]) -> None:
    rows = [{"row": row_id} for row_id in ids]
    tx.execute_each(_remove, rows)


def empty(tx: Transaction, namespace: str) -> None:
    tx.execute(delete(_outbox).where(_o.namespace == namespace))


def backlog(
    tx: Transaction, namespace: str, now: float, platforms: Sequence[str] = ()
) -> tuple[int, float]:
    """How many messages wait, and the age of the oldest. Without `platforms`, for them all."""
    query = select(func.count(), func.min(_o.queued_at)).where(_o.namespace == namespace)
    if platforms:
        query = query.where(_o.platform.in_(platforms))
    count, oldest = tx.execute(query).one()
    return count, 0 if oldest is None else max(0, now - oldest)


def waiting_from(tx: Transaction, sender: int, platform: str) -> int:
    news = _o.sender == sender, _o.platform == platform, _o.priority == Priority.NEWS
    return int(tx.execute(select(func.count()).where(*news)).scalar_one())


def has_copy(tx: Transaction, new: New) -> bool:
    same = (_o[name] == getattr(new, name) for name in ("chat_id", "thread", "slot", "content"))
    return tx.execute(select(_o.id).where(*same).limit(1)).first() is not None


def record_posts(tx: Transaction, posts: Mapping[tuple[int, str], Posted | None]) -> None:
    slots = [{"chat": chat_id, "name": slot} for chat_id, slot in posts]
    tx.execute_each(_forget_post, slots)
    rows = [{"chat_id": c, "slot": slot, **p._asdict()} for (c, slot), p in posts.items() if p]
    tx.execute_each(_add_post, rows)


def message_in(tx: Transaction, chat_id: int, slot: str) -> str:
    """The id of the slot's message, or of its first part. Empty until that is posted."""
    found = tx.execute(select(_p.messages).where(_p.chat_id == chat_id, _p.slot == slot)).scalar()
    return str(found or "").partition(" ")[0]


def slot_of(tx: Transaction, chat_id: int, message: str) -> str | None:
    slots = tx.execute(select(_p.slot, _p.messages).where(_p.chat_id == chat_id)).all()
    return next((slot for slot, messages in slots if message in messages.split()), None)


def _entry(row: Any) -> Entry:
    *own, platform, address, thread, private = row[: -len(_whereabouts)]
    posted = None if row.messages is None else Posted(*row[-len(_whereabouts) :])
    return Entry._make([*own, Place(platform, address, thread, private), posted])
