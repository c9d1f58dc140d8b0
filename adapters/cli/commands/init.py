"""`paizhuo init`: from tokens to a settings file."""

from typing import Annotated

import typer


def init(
    proxy: Annotated[
        str | None,
        typer.Option(
            metavar="URL",
            help="Where the platforms are blocked: http://HOST:PORT or socks5://HOST:PORT, or off.",
        ),
    ] = None,
) -> None:
    """Ask for the tokens, check them, keep them in a private file, and print the invite links."""
    import logging

    from adapters.service.setting_up import set_up
    from adapters.service.startup import plain_errors

    logging.basicConfig(handlers=[logging.NullHandler()])  # the libraries' warnings only alarm
    with plain_errors():
        if not set_up(proxy):
            raise typer.Exit(1)
