"""`paizhuo` with seeded dice, so that no test depends on the luck of a deal.

It runs as a script, in the host's process.
"""

import importlib
import sys
from functools import partial
from random import Random

from adapters.cli.main import main

_MAKERS_OF_POLICY = {
    "run": "adapters.service.serving",
    "play": "adapters.terminal.session",
    "learn": "adapters.terminal.session",
}


def seed():
    if name := _MAKERS_OF_POLICY.get("".join(sys.argv[1:2])):
        module = importlib.import_module(name)
        module.Policy = partial(module.Policy, dice=Random(1))
        importlib.import_module("bot.host")._DRAIN_SECONDS = 30  # a busy machine may need it


if __name__ == "__main__":
    seed()
    main()
