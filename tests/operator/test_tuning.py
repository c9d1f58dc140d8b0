import subprocess
import sys

# In a process of its own, as the settings are the whole interpreter's.
OLD_CYCLE = """
import asyncio, gc, weakref
from adapters.service import tuning

tuning._SECONDS_BETWEEN_COLLECTIONS, tuning._COLLECTIONS_TO_A_FULL_ONE = 0.001, 20

class Knot:
    pass

async def main():
    tuning.tune_interpreter()
    gc.disable()
    knot, freed = Knot(), asyncio.Event()
    knot.itself = knot
    weakref.finalize(knot, freed.set)
    gc.collect()
    del knot
    await asyncio.wait_for(freed.wait(), 30)
    print("freed")

tuning.run_on_quickest_loop(main())
"""


def test_garbage_that_has_grown_old_is_still_collected():
    assert subprocess.check_output([sys.executable, "-c", OLD_CYCLE], text=True) == "freed\n"
