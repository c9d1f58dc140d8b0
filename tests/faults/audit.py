"""Has the database itself keep every committed version of every table, through a trigger."""

from contextlib import closing
from itertools import groupby
from typing import NamedTuple

import msgspec
from sqlalchemy import text

from bot.store.database import Database
from bot.tables.model import Table

_COLUMNS = "table_id BIGINT, version BIGINT, status TEXT, wake_at FLOAT, at FLOAT, document TEXT"
_COPY = (
    "INSERT INTO audit VALUES (NEW.id, NEW.version, NEW.status, NEW.wake_at, {now}, NEW.document);"
)
_SQLITE = [
    "CREATE TRIGGER audit AFTER UPDATE ON tables BEGIN "
    + _COPY.format(now="(julianday('now') - 2440587.5) * 86400")
    + " END"
]
_POSTGRES = [
    "CREATE SEQUENCE disk_full MINVALUE 0",  # a switch that no transaction can lock
    "SELECT setval('disk_full', 0)",
    "CREATE FUNCTION audit() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN "
    "IF (SELECT last_value FROM disk_full) = 1 THEN RAISE disk_full; END IF; "
    + _COPY.format(now="extract(epoch FROM clock_timestamp())")
    + " RETURN NEW; END $$",
    "CREATE TRIGGER audit AFTER UPDATE ON tables FOR EACH ROW EXECUTE FUNCTION audit()",
]


class Version(NamedTuple):
    status: str
    wake_at: float | None
    at: float  # real Unix time, just before the commit
    table: dict


def install(url):
    with closing(Database(url)) as database:
        database.migrate()
        with database.engine.begin() as connection:
            connection.execute(text(f"CREATE TABLE audit ({_COLUMNS})"))
            for statement in _SQLITE if database.is_sqlite else _POSTGRES:
                connection.execute(text(statement))


def rows(url, query):
    with closing(Database(url)) as database, database.engine.connect() as connection:
        return connection.execute(text(query)).all()


def summary(document):
    """What the checks read of a table, as plain data that their own tests can spoil."""
    table = Table.load(document)
    if hand := table.hand:
        turns = [
            {
                "player": t.player,
                "serial": t.serial,
                "secret": t.secret,
                "is_up": "check" in t.clock.stops,
                "by_computer": not table.seat(t.player).attends,
            }
            for t in hand.turns
        ]
        hand = msgspec.structs.asdict(hand) | {"turns": turns}
    seat_facts = ("player", "gone", "stand_in", "misses", "plans", "is_on_page")
    return msgspec.structs.asdict(table) | {
        "hand": hand,
        "out": [seat.player for seat in table.seats if seat.score.out_after],
        "is_waiting": table.in_lobby or bool(table.paused),
        "seats": [{name: getattr(seat, name) for name in seat_facts} for seat in table.seats],
        "venues": [{"chat": venue.chat} for venue in table.venues],
    }


def histories(url):
    """Each table's versions, oldest first."""
    found = rows(url, "SELECT * FROM audit ORDER BY table_id, version, at")
    return {
        table_id: [Version(r.status, r.wake_at, r.at, summary(r.document)) for r in versions]
        for table_id, versions in groupby(found, key=lambda row: row.table_id)
    }
