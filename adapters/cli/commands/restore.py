"""`paizhuo restore`: the way back from `paizhuo backup`."""

from pathlib import Path
from typing import Annotated

import typer


def restore(
    file: Annotated[Path, typer.Argument(help="A daily backup, or one from `paizhuo backup`.")],
    replace: Annotated[
        bool,
        typer.Option("--replace", help="Move the present data aside first. They are kept."),
    ] = False,
) -> None:
    """Fill the database in DATABASE_URL from a backup. One that holds data needs --replace."""
    from contextlib import closing

    from adapters.service.checks import describe_contents
    from adapters.service.operating.steering import operator_policy
    from adapters.service.progress import progress_bar
    from adapters.service.startup import operator_settings
    from bot.operating import restoring
    from bot.store.database import Database
    from bot.store.snapshot import census

    with operator_settings() as settings, closing(Database(settings.database_url)) as database:
        with progress_bar() as progress:
            policy = operator_policy(settings)
            done = restoring.restore(file, database, policy, progress, replace=replace)
        if done.replaced:
            typer.echo(f"What was there is now in {done.replaced}. Delete it once all is well.")
        typer.echo(f"Restored to {database.location}. {describe_contents(census(database))}")
    if replace and not done.replaced:  # a host cannot be found by a database that is gone
        typer.echo("If a host is still running, restart it.")
    if done.erased or done.blocked:
        typer.echo(f"Erased again: {done.erased:,}. Blocked again: {done.blocked:,}.")
    if not done.knows_all:
        typer.echo(
            "The database that this backup replaces could not be read here. If anybody was erased "
            "or blocked after its last backup, repeat `paizhuo erase` or `paizhuo block`."
        )
