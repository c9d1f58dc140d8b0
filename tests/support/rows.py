"""Puts rows straight into a database, and reads all of them back."""

import json
from contextlib import closing, contextmanager
from datetime import datetime

from sqlalchemy import MetaData, insert, select

from bot.store.database import Database
from bot.store.schema import ChatRow, HandRow, TableRow, table_of

RECORD = {
    "game": "shuiyu",
    "options": {},
    "hands": [["9S", "KH", "3C", "4D"], ["5H", "3D", "2S", "4C"]],
    "moves": ["0 split 9S KH", "1 split 5H 3D", "1 open", "0 kill 1", "1 doubt"],
    "result": [0, 2],
}


@contextmanager
def writing(url):
    with closing(Database(url)) as database:
        database.migrate()
        with database.engine.begin() as connection:
            yield connection


def add(connection, model, **given):
    """A row whose other columns are empty or 0. Returns its key."""
    table = table_of(model)
    blank = {column.name: column.type.python_type() for column in table.c if column.name != "id"}
    return connection.execute(insert(table), blank | given).inserted_primary_key[0]


def add_person(connection, name, address="1"):
    about = {"name": name, "platform": "telegram", "address": address, "private": True}
    return add(connection, ChatRow, key=f"telegram:person:{address}", **about)


def add_table(connection, **document):
    return add(connection, TableRow, status="closed", wake_at=None, document=json.dumps(document))


def add_hand(connection, table, number, players=(-1, -2), on="2026-12-24T20:00Z", **columns):
    row = {"game": "shuiyu", "unit": "sips", "fresh": "f0", "record": json.dumps(RECORD)} | columns
    row |= {"players": json.dumps(players), "finished_on": datetime.fromisoformat(on).timestamp()}
    return add(connection, HandRow, table_id=table, number=number, **row)


def everything(url):
    """Each table's rows, whatever the schema."""
    with closing(Database(url)) as database, database.engine.connect() as connection:
        found = MetaData()
        found.reflect(connection)
        return {
            name: list(map(tuple, sorted(connection.execute(select(table)), key=repr)))
            for name, table in found.tables.items()
        }
