"""Restores a backup, without bringing back those who have been erased or blocked since."""

import sys
from contextlib import closing, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.json import encode
from sqlalchemy import ColumnElement, inspect, text
from sqlalchemy.exc import DBAPIError

from bot.config.policy import Policy
from bot.operating.steering import Steering
from bot.store import access, backup, chats
from bot.store.database import Database
from bot.store.progress import Progress
from bot.store.schema import OutboxRow, table_of
from bot.store.transaction import Transaction
from bot.store.transfer import copy_database, last_id, set_last_id

_outbox = table_of(OutboxRow)


class Restored(NamedTuple):
    replaced: Path | None  # the file that keeps what was there
    erased: int
    blocked: int
    knows_all: bool  # False if the replaced database could not be read


class _Roll(NamedTuple):
    """Whom a database of any release knows."""

    people: dict[int, str]  # their keys by id. An erased person's is empty
    last_id: int
    rules: set[tuple[str, str]]


def restore(
    path: Path, target: Database, policy: Policy, progress: Progress | None, *, replace: bool
) -> Restored:
    """The backup is amended in a working copy, so the target never holds an erased person."""
    if replace:
        backup.require_unused(target)
    with backup.upgraded(path, progress) as copy:
        own, present, host = _read(copy), _read(target), Steering(copy, policy)
        assert own
        # In place of a lost or damaged database, its newest backup knows most.
        newest = None if present else target.backups.newest(check_again=True)
        latest = present or (_read_file(newest.path) if newest else None)
        rolls = list(filter(None, [latest, *map(_read_file, target.replaced())]))
        erased = {person for roll in rolls for person in _erased_since(own, roll)}
        for person in sorted(erased):
            _erase(copy, host, person)
        blocked = _keep_rules(copy, host, own, latest, is_present=bool(present)) if latest else 0
        with copy.engine.begin() as connection:  # so that no id ever means two people
            set_last_id(connection, "chats", max(roll.last_id for roll in [own, *rolls]))
        old = None
        if replace:
            old = backup.replace(copy, target, progress)
        else:
            copy_database(copy, target, progress)
    return Restored(old, len(erased), blocked, knows_all=bool(present))


def _erase(copy: Database, host: Steering, person_id: int) -> None:
    """No waiting message may name or call them. The tables show themselves anew anyway."""

    def drop_messages_with(span: str) -> None:
        _drop_messages(copy, _outbox.c.content.contains(encode(span).decode(), autoescape=True))

    with copy.engine.connect() as connection:
        person = chats.get(Transaction(connection), person_id)
    if person.name:
        drop_messages_with(person.name)
    host.erase(person.id)
    drop_messages_with(access.target(person.platform, person.address))


def _drop_messages(copy: Database, which: ColumnElement[bool]) -> None:
    with copy.engine.begin() as connection:
        connection.execute(_outbox.delete().where(which))


def _erased_since(own: _Roll, later: _Roll) -> set[int]:
    shared = _last_shared_id(own, later)
    gone = {person for person, key in later.people.items() if not key and person <= shared}
    return set(filter(own.people.get, gone))


def _last_shared_id(own: _Roll, other: _Roll) -> int:
    """An erased person leaves only an id, which in another host's backup is somebody else's."""
    shared = 0
    for person, key in sorted(own.people.items()):
        if key and other.people.get(person):
            if key != other.people[person]:
                return shared
            shared = person
    return sys.maxsize if 0 < own.last_id <= other.last_id else shared


def _keep_rules(copy: Database, host: Steering, own: _Roll, latest: _Roll, is_present: bool) -> int:
    """Returns the number of new blocks. Only the backup's own successor can lift a rule."""
    if is_present and _last_shared_id(own, latest):
        for rule, whom in own.rules - latest.rules:
            (host.unblock if rule == "blocked" else host.disallow)(host.find(whom))
    new = sorted(latest.rules - own.rules)
    for rule, whom in new:
        if rule == "blocked":
            host.block(target := host.find(whom))
            # They were told when they were first blocked.
            _drop_messages(copy, _outbox.c.chat_id.in_([chat.id for chat in target.chats]))
        elif is_present:
            host.allow(host.find(whom))
    return sum(rule == "blocked" for rule, _whom in new)


def _read_file(path: Path) -> _Roll | None:
    with closing(Database(path)) as database:
        return _read(database)


def _read(database: Database) -> _Roll | None:
    """It reads two tables alone, which most damage leaves whole."""
    if not database.is_blank():
        with suppress(DBAPIError), database.engine.connect() as connection:
            people = connection.execute(text("SELECT id, key, platform FROM chats WHERE private"))
            keys = {person: key if platform else "" for person, key, platform in people}
            has_rules = inspect(connection).has_table("access")
            rules = connection.execute(text("SELECT rule, target FROM access")) if has_rules else ()
            return _Roll(keys, last_id(connection, "chats"), {(rule, to) for rule, to in rules})
    return None
