"""`paizhuo status`: is the host well, and is anyone playing?"""

from typing import Annotated

import typer


def status(
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
    quiet: Annotated[
        bool, typer.Option("--quiet", "-q", help="Print only what is wrong, for a cron job.")
    ] = False,
) -> None:
    """Show how the host is. Exits with 0 if it is well, 1 if not, and 2 if that cannot be read."""
    import time
    from contextlib import closing

    from adapters.service.operating import listings, showing
    from adapters.service.operating import status as screen
    from adapters.service.startup import operator_settings
    from bot.operating.status import look_for_damage, problems, read_status
    from bot.store.database import Database

    with operator_settings() as settings, closing(Database(settings.database_url)) as database:
        listings.only_one({"json": as_json, "quiet": quiet})
        found = read_status(database, time.time())
        look_for_damage(database)
    wrong = list(problems(found, backs_up_daily=settings.daily_backups > 0))
    if as_json:
        showing.print_json(screen.as_json(found, database, wrong))
    elif not quiet:
        screen.show(found, database, wrong)
    elif wrong:
        typer.echo("\n".join(wrong))
    if wrong:
        raise typer.Exit(1)
