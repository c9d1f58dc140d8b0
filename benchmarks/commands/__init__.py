"""What each command, button and page action costs, and how that grows with the data."""

import gc
import os

# As in `paizhuo run`, and before NumPy is imported.
gc.set_threshold(10_000)
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
