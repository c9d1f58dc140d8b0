"""Whom the operator has blocked, and the chats to which a private bot keeps.

A target is a platform's own id of a group, a server or a person, written PLATFORM:ADDRESS.
"""

from collections.abc import Sequence
from typing import Literal, NamedTuple, TypeAlias

from sqlalchemy import bindparam, delete, exists, select

from bot.store.schema import AccessRow, table_of
from bot.store.transaction import Transaction
from bot.tables.profiles import Chat

Rule: TypeAlias = Literal["blocked", "allowed"]

_access = table_of(AccessRow)
_a = _access.c
_is_here = _a.target.in_([bindparam("chat"), bindparam("server")])
_standing = select(
    exists().where(_a.rule == "blocked", _a.target == bindparam("person")),
    exists().where(_a.rule == "blocked", _is_here),
    exists().where(_a.rule == "allowed"),
    exists().where(_a.rule == "allowed", _is_here),
)
_blocked = select(_a.target).where(
    _a.rule == "blocked", _a.target.in_(bindparam("targets", expanding=True))
)


class Standing(NamedTuple):
    person_is_blocked: bool
    chat_is_blocked: bool
    has_list: bool
    is_listed: bool


def target(platform: str, address: str) -> str:
    return f"{platform}:{address}"


def standing(tx: Transaction, platform: str, chat: str, server: str, person: str = "") -> Standing:
    ids = {"chat": chat, "server": server, "person": person}
    row = tx.execute(_standing, **{name: target(platform, id_) for name, id_ in ids.items()}).one()
    return Standing(*map(bool, row))


def blocked(tx: Transaction, chats: Sequence[Chat]) -> set[int]:
    """The ids of those that are blocked, themselves or with their server."""
    named = [
        (chat.id, target(chat.platform, address))
        for chat in chats
        for address in filter(None, (chat.address, chat.contact.server))
    ]
    if not named:
        return set()
    found = set(tx.execute(_blocked, targets=[whom for _id, whom in named]).scalars())
    return {chat_id for chat_id, whom in named if whom in found}


def targets(tx: Transaction, rule: Rule) -> list[str]:
    query = select(_a.target).where(_a.rule == rule).order_by(_a.since_on, _a.target)
    return list(tx.execute(query).scalars())


def add(tx: Transaction, rule: Rule, whom: str, now: float) -> bool:
    """Returns whether it is new."""
    new = tx.upsert(_access).values(rule=rule, target=whom, since_on=now)
    return tx.execute(new.on_conflict_do_nothing().returning(_a.target)).first() is not None


def remove(tx: Transaction, rule: Rule, whom: str) -> bool:
    return bool(tx.execute(delete(_access).where(_a.rule == rule, _a.target == whom)).rowcount)


def move(tx: Transaction, old: str, new: str) -> None:
    """A group has a new id."""
    for row in tx.execute(select(_access).where(_a.target == old)).all():
        remove(tx, row.rule, old)
        add(tx, row.rule, new, row.since_on)
