#!/usr/bin/env python
"""Django's usual entry point. It takes the same commands as `batak`."""

import sys

from batak_site.cli import main

if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ["help"]))
