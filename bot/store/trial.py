"""Tries what a host will need of its database, and changes nothing."""

from bot.store import generations
from bot.store.database import Database, SchemaState
from bot.store.disk import size_of
from bot.store.errors import BackupFailed, StoreError
from bot.store.snapshot import schema_state


def try_out(database: Database, *, backs_up_daily: bool) -> SchemaState:
    database.refuse_if_unusable()
    state = schema_state(database)
    database.check()
    if not database.file:
        _try_server(database, state)
    is_backed_up = backs_up_daily or state == "older"
    if is_backed_up and (cause := database.backups.obstacle(size_of(database))):
        raise BackupFailed(database.backups.path, cause)
    return state


def _try_server(database: Database, state: SchemaState) -> None:
    with database.explained(), database.engine.connect() as connection:  # and never commits
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding not in ("UTF8", "SQL_ASCII"):
            raise StoreError(
                f"{database.location} is in {encoding}, which cannot hold every name. Create a "
                "database in UTF8, and move there with `paizhuo transfer`."
            )
        if state != "current":
            connection.exec_driver_sql("CREATE TABLE paizhuo_trial ()")
        if state != "absent":
            generations.put_in_service(connection)
            connection.exec_driver_sql("UPDATE tables SET version = version WHERE false")
