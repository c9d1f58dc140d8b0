"""`paizhuo backup`: the whole database in one file."""

from pathlib import Path
from typing import Annotated

import typer


def backup(
    file: Annotated[
        Path,
        typer.Argument(help="A new file, or a folder in which to make one named by the time."),
    ] = Path(),
) -> None:
    """Copy the database to one file, and print its name. The host may be running."""
    import os
    from datetime import UTC, datetime

    from adapters.service.files import new_file
    from adapters.service.startup import operator_database
    from bot.store.backup import back_up

    if os.path.isdir(file):  # noqa: PTH112 (Path raises in a folder that is closed to us)
        file /= f"paizhuo-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    with operator_database() as database, new_file(file) as draft:
        back_up(database, draft)
    typer.echo(file)
