"""Interpreter settings for a process that must answer quickly."""

import gc
import sys


def tune_interpreter() -> None:
    """Call it once the libraries are imported."""
    # Computer players think in a thread, which must not keep the loop waiting for long.
    sys.setswitchinterval(0.001)
    # What the imports made is never garbage, and a message's objects die by themselves.
    gc.freeze()
    gc.set_threshold(20_000)
