"""Each restore begins a generation, whose random name tells its buttons from those sent before."""

import secrets
import string

from sqlalchemy import Connection, delete, insert, select, update

from bot.store.schema import NamespaceRow, TableRow, WorkerRow, table_of

_namespaces, _tables = table_of(NamespaceRow), table_of(TableRow)
_r, _t = _namespaces.c, _tables.c


def begin(connection: Connection) -> None:
    """Every open table falls due, and finds on waking that it is from another generation."""
    generation = "".join(secrets.choice(string.ascii_letters) for _ in range(4))
    now = connection.scalar(select(_r.beat_at).where(_r.namespace == ""))
    if now is None:
        connection.execute(insert(_namespaces).values(namespace="", beat_at=0, beat_on=0))
    connection.execute(update(_namespaces).where(_r.namespace == "").values(generation=generation))
    unclosed = _t.namespace == "", _t.wake_at.is_not(None)
    connection.execute(update(_tables).where(*unclosed).values(wake_at=now or 0))
    connection.execute(delete(table_of(WorkerRow)))  # they ran when the backup was taken
