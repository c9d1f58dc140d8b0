"""Letters waiting to be delivered, and where the delivered ones are."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import and_, bindparam, delete, exists, func, insert, select, update

from bot.chat import Place
from bot.store.schema import ChatRow, OutboxRow, PostedRow, table_of
from bot.store.transaction import Statement, Transaction, every_column

Action: TypeAlias = Literal[
    "post",  # a new message; in a slot, it takes the place of the old one
    "update",  # edit the slot's message, or post it if there is none
    "keep",  # the same for the last time: the message stays, and the slot is forgotten
    "finish",  # like keep, but skipped if the slot has no message
    "retract",  # remove the slot's message
    "replace",  # edit the message whose id is given as the slot
]


class Posted(NamedTuple):
    messages: str
    posted_at: float
    prompt: int
    prompted_at: float


@dataclass
class Parcel:
    id: int
    chat_id: int
    place: Place
    slot: str
    action: Action
    prompt: int
    letter: str
    rested_at: float
    posted: Posted | None  # as of the claim
    sent: list[str] = field(default_factory=list)  # the parts that have gone out so far
    posts_for: int | None = None  # the letter whose place it took, and whose sound it owes


_outbox, _posted, _chats = table_of(OutboxRow), table_of(PostedRow), table_of(ChatRow)
_o, _p, _c = _outbox.c, _posted.c, _chats.c
_other = _outbox.alias("other")
_whereabouts = [_p[name] for name in Posted._fields]
_this_slot = and_(_p.chat_id == bindparam("chat"), _p.slot == bindparam("slot"))
_in_realm = _o.realm == bindparam("realm")
_unclaimed = and_(_o.worker == "", _in_realm, _o.platform == bindparam("platform"))
_held_elsewhere = exists().where(
    _other.c.chat_id == _o.chat_id,
    _other.c.realm == _o.realm,
    _other.c.worker != "",
    _other.c.worker != bindparam("me"),
)

_ADD = Statement(insert(_outbox).values(every_column(_outbox)))
_LOCK_CHATS = Statement(
    select(_c.id)
    .where(_c.id.in_(select(_o.chat_id).where(_unclaimed)))
    .with_for_update(key_share=True, skip_locked=True)
)
_CLAIMABLE = Statement(
    select(_o.id, _o.chat_id, _o.thread, _o.slot, _o.action, _o.prompt, _o.letter)
    .add_columns(_c.address, _c.private, _c.rested_at, *_whereabouts)
    .select_from(_outbox)
    .join(_chats, _c.id == _o.chat_id)
    .outerjoin(_posted, and_(_p.chat_id == _o.chat_id, _p.slot == _o.slot))
    .where(_unclaimed, ~_held_elsewhere)
    .order_by(_o.id)
    .limit(bindparam("most"))
)
_CLAIM = Statement(update(_outbox).where(_o.id == bindparam("row")).values(worker=bindparam("me")))
_RELEASE = Statement(update(_outbox).where(_o.worker == bindparam("gone")).values(worker=""))
_CLAIMED = Statement(select(_o.id).where(_o.worker == bindparam("me")))
_TAKE_OVER = Statement(
    update(_outbox)
    .where(_in_realm, _o.platform == bindparam("platform"), _o.worker != bindparam("me"))
    .values(worker="")
)
_REMOVE = Statement(delete(_outbox).where(_o.id == bindparam("row")))
_EMPTY = Statement(delete(_outbox).where(_in_realm))
_BACKLOG = Statement(select(func.count(), func.min(_o.queued_at)).where(_in_realm))
_REST = Statement(
    update(_chats).where(_c.id == bindparam("chat")).values(rested_at=bindparam("rested_at"))
)
_POSTED = Statement(select(*_whereabouts).where(_this_slot))
_SLOTS = Statement(select(_p.slot, _p.messages).where(_p.chat_id == bindparam("chat")))
_UNPOST = Statement(delete(_posted).where(_this_slot))
_POST = Statement(
    lambda upsert: (
        upsert(_posted)
        .values(every_column(_posted))
        .on_conflict_do_update(
            index_elements=[_p.chat_id, _p.slot],
            set_={name: bindparam(name) for name in Posted._fields},
        )
    )
)


def add(tx: Transaction, rows: Sequence[Mapping[str, object]]) -> None:
    tx.run_each(_ADD, rows)


def claim(tx: Transaction, realm: str, platform: str, worker: str, most: int) -> list[Parcel]:
    """Take the oldest letters of chats that no other worker is delivering to."""
    locked = {chat_id for (chat_id,) in tx.rows(_LOCK_CHATS, realm=realm, platform=platform)}
    if not locked:
        return []
    parcels = []
    for row in tx.rows(_CLAIMABLE, realm=realm, platform=platform, me=worker, most=most):
        row_id, chat_id, thread, slot, action, prompt, letter, address, private, rested = row[:10]
        if chat_id in locked:
            place = Place(platform, address, thread, bool(private))
            posted = None if row[10] is None else Posted(*row[10:])
            parcels.append(
                Parcel(row_id, chat_id, place, slot, action, prompt, letter, rested, posted)
            )
    tx.run_each(_CLAIM, [{"row": parcel.id, "me": worker} for parcel in parcels])
    return parcels


def release(tx: Transaction, worker: str) -> None:
    tx.run(_RELEASE, gone=worker)


def release_all_but(tx: Transaction, worker: str, held: set[int]) -> None:
    claimed = {row_id for (row_id,) in tx.rows(_CLAIMED, me=worker)}
    tx.run_each(_CLAIM, [{"row": row_id, "me": ""} for row_id in claimed - held])


def take_over(tx: Transaction, realm: str, platform: str, worker: str) -> None:
    tx.run(_TAKE_OVER, realm=realm, platform=platform, me=worker)


def remove(tx: Transaction, ids: Iterable[int]) -> None:
    tx.run_each(_REMOVE, [{"row": row_id} for row_id in ids])


def empty(tx: Transaction, realm: str) -> None:
    tx.run(_EMPTY, realm=realm)


def backlog(tx: Transaction, realm: str, now: float) -> tuple[int, float]:
    """How many letters wait, and the age of the oldest."""
    count, oldest = tx.row(_BACKLOG, realm=realm)
    return count, 0 if oldest is None else max(0, now - oldest)


def record_rests(tx: Transaction, rests: Mapping[int, float]) -> None:
    tx.run_each(_REST, [{"chat": chat, "rested_at": at} for chat, at in sorted(rests.items())])


def record_posts(tx: Transaction, posts: Mapping[tuple[int, str], Posted | None]) -> None:
    kept = [{"chat_id": c, "slot": s, **post._asdict()} for (c, s), post in posts.items() if post]
    tx.run_each(_POST, kept)
    tx.run_each(_UNPOST, [{"chat": c, "slot": s} for (c, s), post in posts.items() if not post])


def posted(tx: Transaction, chat_id: int, slot: str) -> Posted | None:
    row = tx.row(_POSTED, chat=chat_id, slot=slot)
    return Posted(*row) if row else None


def slot_of(tx: Transaction, chat_id: int, message: str) -> str | None:
    slots = tx.rows(_SLOTS, chat=chat_id)
    return next((slot for slot, messages in slots if message in messages.split()), None)
