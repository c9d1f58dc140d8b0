"""`paizhuo restore`: the way back from `paizhuo backup`."""

from pathlib import Path
from typing import Annotated

import typer


def restore(file: Annotated[Path, typer.Argument(help="A file from `paizhuo backup`.")]) -> None:
    """Fill the database in DATABASE_URL, which must be new or empty, from a backup."""
    from adapters.service.checks import describe_contents
    from adapters.service.startup import operator_database
    from bot.store import backup
    from bot.store.snapshot import census

    with operator_database() as database:
        backup.restore(file, database)
        typer.echo(f"Restored to {database.location}. {describe_contents(census(database))}")
