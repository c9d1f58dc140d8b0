"""`paizhuo transfer`: from SQLite to PostgreSQL, or the other way."""

from typing import Annotated

import typer


def transfer(
    target: Annotated[str, typer.Argument(help="postgresql://USER:PASSWORD@HOST/NAME, empty.")],
) -> None:
    """Copy the database in DATABASE_URL to another, such as PostgreSQL. Stop the host first."""
    from contextlib import closing

    from adapters.config.settings import passwords_in, read_database_url
    from adapters.service.checks import describe_contents
    from adapters.service.progress import progress_bar
    from adapters.service.startup import WrongUse, operator_database
    from bot.store.backup import require_no_host
    from bot.store.database import Database
    from bot.store.snapshot import census
    from bot.store.transfer import copy_database

    with operator_database(passwords_in(target)) as source:
        try:
            url = read_database_url(target)
        except ValueError as error:
            raise WrongUse(f"The target {error}") from None
        with closing(Database(url)) as database:
            require_no_host(source)
            with progress_bar() as progress:
                copy_database(source, database, progress)
            typer.echo(f"Copied to {database.location}. {describe_contents(census(database))}")
    typer.echo("Now set DATABASE_URL to it. The old database is unchanged.")
