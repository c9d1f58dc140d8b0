"""`paizhuo` with seeded dice, so that a test is not dealt a hand that ends before its first move.

It runs as a script, in the host's process.
"""

from functools import partial
from random import Random

from adapters.cli.main import main
from adapters.service import serving

if __name__ == "__main__":
    serving.Policy = partial(serving.Policy, dice=Random(1))
    main()
