"""`paizhuo backup`: the whole database in one file."""

from typing import Annotated

import typer


def backup(
    file: Annotated[
        str, typer.Argument(help="A new file, or a folder in which to make one named by the time.")
    ] = ".",
) -> None:
    """Copy the database to one file, check it, and print its name. The host may be running."""
    import os
    from datetime import UTC, datetime
    from pathlib import Path

    from adapters.service.files import new_file
    from adapters.service.progress import progress_bar
    from adapters.service.startup import operator_database
    from bot.store.backup import back_up
    from bot.store.files import hand_over

    path = Path(file)
    if file.endswith(("/", os.sep)) or os.path.isdir(file):  # noqa: PTH112 (this one never raises)
        path /= f"paizhuo-{datetime.now(UTC):%Y%m%d-%H%M%S}.db"
    with operator_database() as database:
        with new_file(path) as draft, progress_bar() as progress:
            back_up(database, draft, progress)
            hand_over(draft, database.file)
        database.backups.note_manual(path)
    typer.echo(path)
