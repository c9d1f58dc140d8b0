"""Each restore begins a generation, whose random name tells its buttons from those sent before."""

import secrets
import string

from sqlalchemy import Connection, delete, insert, select, update

from bot.store.schema import BackupRow, NamespaceRow, TableRow, WorkerRow, table_of
from bot.store.sqlite_files import BACKUP_MARK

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
    for past in WorkerRow, BackupRow:  # they tell of the time when the backup was taken
        connection.execute(delete(table_of(past)))


def put_in_service(connection: Connection) -> bool:
    """Returns whether the database is a copy, made by us or by PostgreSQL's own tools."""
    run = connection.exec_driver_sql
    if connection.dialect.name == "sqlite":
        if is_copy := run("PRAGMA user_version").scalar() == BACKUP_MARK:
            run("PRAGMA user_version=0")
        return is_copy
    # A dump keeps a table's comment, but not its object id.
    noted, own = run(
        "SELECT obj_description(t, 'pg_class'), t::oid::text FROM to_regclass('tables') t"
    ).one()
    if noted != own:
        run(f"COMMENT ON TABLE tables IS '{own}'")
    return noted not in (own, None)
