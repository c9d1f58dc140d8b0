"""`paizhuo export`: finished hands, for the operator."""

from pathlib import Path
from typing import Annotated

import typer


def export(
    table: Annotated[
        int | None, typer.Option(min=1, max=2**63 - 1, metavar="NUMBER", help="Only this table.")
    ] = None,
    game: Annotated[str | None, typer.Option(help="Only this game.")] = None,
    since: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="From this day (2026-12-24, in UTC) or ISO time on."),
    ] = None,
    until: Annotated[
        str | None,
        typer.Option(metavar="DATE", help="To the end of this day, or up to this ISO time."),
    ] = None,
    as_csv: Annotated[
        bool, typer.Option("--csv", help="Write the ledger as CSV, a row per seat and hand.")
    ] = False,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="A new file, in place of standard output."),
    ] = None,
) -> None:
    """Write one JSON record per finished hand, or the ledger as CSV. The host may be running."""
    from adapters.service.exporting import read_selection, write_export
    from adapters.service.startup import operator_database

    with operator_database() as database:
        selection = read_selection(table, game, since, until)
        as_csv = as_csv or (output is not None and output.suffix.lower() == ".csv")
        hands = write_export(database, selection, as_csv, output)
    typer.echo(f"Hands exported: {hands:,}.", err=True)
