"""The expert's search. It plays hundreds of deals at once, as NumPy arrays."""

import os

# Its matrices are too small to share between threads, which would only spin. NumPy reads this once.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
