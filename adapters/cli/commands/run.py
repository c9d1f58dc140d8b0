"""`paizhuo run`: the bot itself."""

import sys


def run() -> None:
    """Serve Discord and Telegram, whichever has a token, until SIGTERM or Ctrl-C."""
    from adapters.service.stopping import StopSignal

    stop = StopSignal()

    from adapters.service.serving import serve_until_stopped
    from adapters.service.startup import operator_settings

    # Computer players think in a thread, which must not keep the loop waiting for long.
    sys.setswitchinterval(0.001)
    with operator_settings() as settings:
        serve_until_stopped(settings, stop)
