import os
from contextlib import contextmanager

import psutil
import pytest

from tables.runtime import thinking
from tables.runtime.pool import Pool

AMPLE = 60


@contextmanager
def new_worker():
    """Meanwhile all thinking is done by a process that has done none before."""
    pool = Pool(1, (os.getpid, ()))
    process = psutil.Process(pool.submit(lambda: (os.getpid, ()), 0, AMPLE).result())
    try:
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(thinking, "pool", lambda: pool)
            patch.setattr(thinking, "MOVE_FROZEN_AFTER", AMPLE)
            yield
    finally:
        process.kill()
