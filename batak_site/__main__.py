import sys

from batak_site.cli import main

sys.exit(main())
