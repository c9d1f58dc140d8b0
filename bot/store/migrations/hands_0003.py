"""For migration 0003: gives each hand its players' sums at the table so far."""

import json
from collections import Counter
from contextlib import suppress

import sqlalchemy as sa
from alembic import op

_READ = sa.text(
    "SELECT id, table_id, number, players, record FROM hands "
    "WHERE (table_id, number) > (:table, :number) ORDER BY table_id, number LIMIT 1000"
)
_WRITE = sa.text("UPDATE hands SET sums = :sums WHERE id = :id")


def upgrade() -> None:
    op.add_column("hands", sa.Column("sums", sa.Text, nullable=False, server_default="[]"))
    connection, table, number, sums = op.get_bind(), 0, 0, Counter[int]()
    while rows := connection.execute(_READ, {"table": table, "number": number}).all():
        changed = []
        for row in rows:
            if row.table_id != table:
                sums.clear()
            table, number = row.table_id, row.number
            with suppress(ValueError, LookupError, TypeError):  # it could not be shown before
                players = json.loads(row.players)
                sums.update(dict(zip(players, json.loads(row.record)["result"], strict=True)))
                changed.append({"id": row.id, "sums": json.dumps([sums[p] for p in players])})
        if changed:
            connection.execute(_WRITE, changed)
