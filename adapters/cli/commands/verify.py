"""`paizhuo verify`: recomputes the deals of closed tables."""

import re
from functools import partial
from typing import Annotated

import typer


def verify(
    file: Annotated[str, typer.Argument(help="Exported records; - is standard input.")],
    commitment: Annotated[
        str | None,
        typer.Option(metavar="HEX", help="The seal that the lobby showed, to compare with."),
    ] = None,
) -> None:
    """Check a closed table's exported records against its shuffle commitment."""
    from adapters.cli.refereeing import check_file, report_deals

    posted = None if commitment is None else "".join(commitment.lower().split())
    if posted is not None and not re.fullmatch("[0-9a-f]{16,64}", posted):
        raise typer.BadParameter(
            "give its 64 hex digits, or at least the first 16.", param_hint="--commitment"
        )
    check_file(file, partial(report_deals, posted=posted))
