"""`batak` with a wall clock that is off by the seconds in the data folder's file `shift`."""

import os
import sys
import time
from pathlib import Path

_SHIFT, _true_time = Path(os.environ["BATAK_DATA_DIR"], "shift"), time.time
time.time = lambda: _true_time() + (float(_SHIFT.read_text() or 0) if _SHIFT.exists() else 0)

if __name__ == "__main__":
    from batak_site import cli

    sys.exit(cli.main())
