"""`paizhuo replay`: referees records."""

from functools import partial
from typing import Annotated

import typer


def replay(
    file: Annotated[str, typer.Argument(help="One record, or one per line; - is standard input.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print a JSON line per record.")] = False,
    moves: Annotated[
        bool, typer.Option("--moves", help="Tell every hand move by move, as a lone record is.")
    ] = False,
) -> None:
    """Referee records of hands, move by move."""
    from adapters.cli.refereeing import check_file, report_hands, report_json

    check_file(file, report_json if as_json else partial(report_hands, moves=moves))
