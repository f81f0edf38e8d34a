"""Play every game on two workers while they, Redis and PostgreSQL are killed, frozen and stopped,
and check every match. It exits with status 1 after any violation."""

import argparse
import asyncio
import json
import math
import os
import secrets
import signal
import sys
import tempfile
import time
from contextlib import ExitStack
from pathlib import Path

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "tests.harness.settings"
django.setup()

# ruff: noqa: E402
import pytest

from tests.faults.history import database_with_history
from tests.faults.starvation import Starvation
from tests.faults.workers import PLANTED, Site
from tests.harness.services import PostgreSQL, Redis
from tests.soak.memory import METRICS_TOKEN
from tests.soak.soak import Soak

COMMAND = "python -m tests.soak"
SETTINGS = {"BATAK_METRICS_TOKEN": METRICS_TOKEN, "BATAK_TRUSTED_PROXIES": "127.0.0.1"}


def read_arguments(words):
    parser = argparse.ArgumentParser(prog=COMMAND, description=__doc__)
    parser.add_argument("--moves", type=positive, default=math.inf, help="to play at least")
    parser.add_argument("--seconds", type=positive, default=math.inf, help="until faults end")
    parser.add_argument("--seed", default=secrets.token_hex(3), help="for faults and players")
    parser.add_argument("--tables", type=positive, default=30, help="at once (default: 30)")
    parser.add_argument(
        "--calm",
        type=positive,
        default=20,
        help="mean seconds between workers' faults (default: 20)",
    )
    parser.add_argument(
        "--plant", nargs="+", default=[], metavar="BUG", help="functions of tests/faults/planted.py"
    )
    parser.add_argument("--json", action="store_true")
    options = parser.parse_args(words)
    if options.moves == options.seconds == math.inf:
        parser.error("give --moves, --seconds, or both to end at whichever comes first")
    return options


def positive(text):
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("must be a whole number above 0")
    return int(text)


def interrupt(*_):
    """Only once, so that nothing cuts the cleaning up short."""
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.SIG_IGN)
    raise KeyboardInterrupt


def run(options):
    with ExitStack() as stack:
        postgresql = stack.enter_context(PostgreSQL(durable=False))
        url = database_with_history(postgresql, stack.enter_context(tempfile.TemporaryDirectory()))
        redis, command = stack.enter_context(Redis()), PLANTED if options.plant else None
        settings = SETTINGS | {"PLANTED": " ".join(options.plant)}
        site = stack.enter_context(Site(postgresql, redis, url, command, settings))
        soak = Soak(site, stack.enter_context(Starvation(site.workers)), options)
        try:
            asyncio.run(soak.run())
        except BaseException:
            print(*lines_of(soak.figures()), sep="\n", file=sys.stderr)
            keep_logs(soak)
            raise
        if soak.violations:
            keep_logs(soak)
        return soak.figures()


def keep_logs(soak):
    folder = Path(tempfile.mkdtemp(prefix="batak-soak-"))
    faults = [
        f"{time.strftime('%T', time.gmtime(start))} {start:.2f} {name}, for {end - start:.1f} s\n"
        for start, end, name in soak.chaos.timeline
    ]
    (folder / "faults.log").write_text("".join(faults))
    (folder / "workers.log").write_text(soak.site.logs)
    (folder / "histories.log").write_text("\n".join(soak.suspects))
    print(f"The faults, the workers' logs and the matches are in {folder}.", file=sys.stderr)


def lines_of(figures, indent=""):
    for name, value in figures.items():
        label = indent + name.replace("_", " ")
        if isinstance(value, dict):
            yield label
            yield from lines_of(value, "  ")
        else:
            yield f"{label:34}{round(value, 2):>10,}"


def main(words):
    options = read_arguments(words)
    seeded = (
        words
        if any(word.startswith("--see") for word in words)
        else [*words, "--seed", options.seed]
    )
    repeat = f"To repeat its faults and players, with new cards: {COMMAND} {' '.join(seeded)}"
    print(repeat, file=sys.stderr)
    for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, interrupt)
    # Judging runs on a thread, for which the pages would wait 5 ms after every system call.
    sys.setswitchinterval(0.0005)
    try:
        figures = run(options)
    except KeyboardInterrupt:
        print("Interrupted.", file=sys.stderr)
        return 130
    except pytest.skip.Exception as missing:
        return missing.msg
    print(json.dumps(figures) if options.json else "\n".join([*lines_of(figures), repeat]))
    return int(bool(figures["violations"]))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
