"""Computer players. Each is a pure `choose(view, rng)` that sees one seat's perspective."""

import os

# The matrices are too small to share between threads, which would only spin. NumPy reads this once.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
