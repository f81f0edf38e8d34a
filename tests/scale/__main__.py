"""Times the lists at two sizes. Exits with 1 if one takes over twice as long at the larger."""

import argparse
import json
import sys
from collections import defaultdict
from contextlib import ExitStack

from django.db import connection

from tests.scale.databases import connect_to, new_database, set_up_django
from tests.scale.timing import Timing, time_page

SIZES = [(10_000, 1_000), (100_000, 10_000)]
TARGET = 2
REPEATS = 2


def measure(rounds, only):
    # These need Django's apps loaded.
    from tests.scale.fill import Size, fill
    from tests.scale.pages import pages

    timings = defaultdict(lambda: [Timing() for _ in SIZES])
    with ExitStack() as stack:
        sites = []
        for matches, players in SIZES:
            print(f"Making {matches:,} matches and {players:,} players…", file=sys.stderr)
            database = stack.enter_context(new_database())
            fill(Size(matches, players))
            # PostgreSQL does this by itself in time. SQLite is measured without statistics.
            if connection.vendor == "postgresql":
                connection.cursor().execute("VACUUM ANALYZE")
            sites.append((database, pages()))
        names = [name for name in sites[0][1] if only.lower() in name.lower()]
        # The sizes take turns at each page, so that a busy moment slows both.
        print(f"Timing {len(names)} pages…", file=sys.stderr)
        for name in names * rounds:
            for timing, (database, requests) in zip(timings[name], sites, strict=True):
                connect_to(database)
                time_page(*requests[name], timing, REPEATS)
    return [
        {
            "page": name,
            "queries": [small.queries, large.queries],
            "ms": [round(small.ms, 1), round(large.ms, 1)],
            "ratio": round(large.ms / small.ms, 2),
            "met": large.ms <= TARGET * small.ms,
        }
        for name, (small, large) in timings.items()
    ]


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.scale", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print JSON in place of a table")
    parser.add_argument("--rounds", type=int, default=3, help="turns at each page (default 3)")
    parser.add_argument("--only", default="", help="time the pages whose name holds this text")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")
    set_up_django()
    rows = measure(options.rounds, options.only)
    if not rows:
        parser.error(f"no page's name holds {options.only!r}")
    if options.json:
        sizes = [{"matches": matches, "players": players} for matches, players in SIZES]
        print(json.dumps({"database": connection.vendor, "sizes": sizes, "pages": rows}, indent=1))
    else:
        print(f"{connection.vendor:52} queries  small ms  large ms  ratio")
        for row in rows:
            line = "{page:52} {queries[0]:3} {queries[1]:3} {ms[0]:9} {ms[1]:9} {ratio:6.2f}"
            print(line.format(**row) + ("" if row["met"] else "  MISSED"))
    return 0 if all(row["met"] for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
