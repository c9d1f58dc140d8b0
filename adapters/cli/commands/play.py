"""`paizhuo play`: a table in the terminal, or in the browser."""

import re
from functools import partial
from typing import Annotated

import typer

from adapters.terminal.options import LanguageOption, Level, NameOption, PlainOption


def play(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[GAME] [PRESET] [NAME=VALUE]...",
            help="A game, one of its presets, and table options such as hands=3 or turn=45s. "
            "Without a game, a menu.",
        ),
    ] = None,
    bots: Annotated[
        int | None, typer.Option(min=1, help="How many computer players. Default: 2.")
    ] = None,
    level: Annotated[
        Level, typer.Option(case_sensitive=False, help="How well they play.")
    ] = Level.STRONG,
    quick: Annotated[bool, typer.Option("--quick", help="They move without a pause.")] = False,
    web: Annotated[bool, typer.Option("--web", help="Play in the browser.")] = False,
    lan: Annotated[
        bool, typer.Option("--lan", help="As --web, and phones on this network can join.")
    ] = False,
    language: LanguageOption = None,
    name: NameOption = None,
    plain: PlainOption = False,
) -> None:
    """Play against the computer, in the terminal or the browser. No token is needed."""
    from adapters.terminal.opening import Company
    from adapters.terminal.session import Arguments, run

    # The shell has taken the quotes off unit="star jumps".
    text = " ".join(re.sub(r"^(\w+)=([^=\"]* [^=\"]*)$", r'\1="\2"', word) for word in words or ())
    arguments = Arguments("play", text, Company(bots, level), language, name, plain, quick)
    if web or lan:
        from adapters.web.local import serve_locally

        run(arguments, partial(serve_locally, is_shared=lan))
    else:
        run(arguments)
