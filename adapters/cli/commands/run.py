"""`paizhuo run`: the bot itself."""

from typing import Annotated

import typer


def run(
    wait: Annotated[
        bool, typer.Option("--wait", help="If PostgreSQL is away at the start, wait for it.")
    ] = False,
) -> None:
    """Serve Discord and Telegram, whichever has a token, until SIGTERM or Ctrl-C."""
    from adapters.service.stopping import StopSignal

    stop = StopSignal()

    from adapters.service.serving import serve_until_stopped
    from adapters.service.startup import operator_settings

    with operator_settings() as settings:
        serve_until_stopped(settings, stop, waits=wait)
