"""`paizhuo score`: the hu of a Changpai hand played with paper cards."""

from typing import Annotated, Literal

import typer


def score(
    hand: Annotated[
        list[str],
        typer.Argument(
            metavar="HAND",
            help='In quotes, the winning card included: "123b 456t 789t 456w 999b 55t (777w) '
            '(RRRR)". Square brackets make a kong concealed; ! marks a kind that was dealt whole.',
            show_default=False,
        ),
    ],
    flips: Annotated[
        str, typer.Option(help='The generals: "2w 3w", or one in Rugao.', show_default=False)
    ] = "",
    win: Annotated[
        str | None, typer.Option(help="The winning card. Without it the hand did not win.")
    ] = None,
    self_drawn: Annotated[
        bool, typer.Option("--self-drawn", help="The winning card came from the stock.")
    ] = False,
    first_23: Annotated[
        bool, typer.Option("--first-23", help="The dealer won on the cards as dealt.")
    ] = False,
    dealt_ready: Annotated[
        bool, typer.Option("--dealt-ready", help="The hand was ready as dealt, and never changed.")
    ] = False,
    option: Annotated[
        list[str] | None,
        typer.Option(
            "--option",
            "-o",
            metavar="NAME=VALUE",
            help="A house rule, or a preset: classic, nantong or rugao. Repeat for more.",
        ),
    ] = None,
    language: Annotated[
        Literal["en", "zh", "zh-Hant"], typer.Option(help="English, or either script of Chinese.")
    ] = "en",
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Count the hu of a Changpai hand, line by line."""
    import json

    from adapters.console import legible_language
    from games.changpai.counter import count_paper
    from games.changpai.paper import read_parts
    from games.errors import Refusal
    from games.text import plain

    shown_in = legible_language(language)
    words = [*hand, *["first-23"] * first_23, *["dealt-ready"] * dealt_ready]
    try:
        counted = count_paper(read_parts(" ".join(words), flips, win, self_drawn, option or []))
    except Refusal as refusal:
        typer.echo(plain(refusal.reason, shown_in), err=True)
        raise typer.Exit(2) from None
    if as_json:
        typer.echo(json.dumps(counted.to_json()))
    else:
        typer.echo("\n".join(plain(line, shown_in) for line in counted.sheet().lines))
