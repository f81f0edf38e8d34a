"""`batak puzzles`: make puzzles from a seed, with no database."""

import argparse
import json
import os
import signal
import sys
from functools import partial
from multiprocessing import get_context

from tqdm import tqdm

from batak_site.commands.record_commands import INTERRUPTED, PIPE_CLOSED
from tables.puzzles.generator import puzzle_number
from tables.rules.notation import whole_number


def main(argv: list[str]) -> int:
    options = _parser().parse_args(argv)
    jobs = max(1, min(options.jobs, options.count))
    try:
        # The workers ignore Ctrl+C, or each would print a traceback.
        with get_context("spawn").Pool(
            jobs, signal.signal, (signal.SIGINT, signal.SIG_IGN)
        ) as pool:
            made = pool.imap(partial(puzzle_number, options.seed), range(options.count))
            for puzzle in tqdm(made, total=options.count, unit="puzzle"):
                tqdm.write(json.dumps(puzzle._asdict(), separators=(",", ":")), sys.stdout)
                sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has had enough, as `head` does. Python would try the pipe again on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return PIPE_CLOSED
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="batak puzzles",
        description="Prints a line of JSON for each puzzle: the record up to the decision, "
        "the tricks still needed, and every card that makes sure of them.",
    )
    parser.add_argument("--count", type=_how_many, default=10, help="default: 10")
    parser.add_argument("--seed", default="puzzles", help="any text; the same gives the same lines")
    parser.add_argument("--jobs", type=_how_many, default=os.cpu_count() or 1, help="processes")
    return parser


def _how_many(text: str) -> int:
    if (number := whole_number(text)) is None:
        raise argparse.ArgumentTypeError(f"must be a whole number, not {text!r}")
    return number
