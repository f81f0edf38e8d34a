"""A thinking process. It calls the functions that come in on stdin, and answers on stdout.

Each message is a pickle inside a pickle, so that one that cannot be read spoils no other.
"""

import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress
from queue import SimpleQueue
from random import Random
from threading import Thread

from tables.perspective import Perspective, perspective
from tables.rules.match import Match
from tables.rules.notation import Move
from tables.rules.ruleset import CLASSIC
from tables.rules.shuffle import deal_hands

# A tenth of a contested core. Any lower, and a busy machine would have no experts or reviews.
NICENESS = 10


def search(view: Perspective, seed: int | str, budget: int) -> Move:
    # Only now, so that loading NumPy has a low priority too.
    from tables.bots import expert

    return expert.choose(view, Random(seed), budget)


def warm_up() -> None:
    """Load all that the games share. Each game's networks take 25 MB, so they wait for its turn."""
    match = Match.start(CLASSIC, CLASSIC.default_length, 0, deal_hands("", "", 1))
    while not match.deal.tricks:
        match = match.apply(search(perspective(match, match.deal.to_act), 0, budget=0))


def main() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    _lower_priority()
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    questions: SimpleQueue[bytes] = SimpleQueue()
    Thread(target=_listen, args=[questions], daemon=True).start()
    try:
        while True:
            pickle.dump(_answer(questions.get()), answers)
            answers.flush()
    except OSError:
        os._exit(0)


def _lower_priority() -> None:
    """Windows is told when it starts the process."""
    if sys.platform != "win32":
        with suppress(OSError):
            os.nice(NICENESS)


def _listen(questions: SimpleQueue[bytes]) -> None:
    """However the server ends, the pipe closes, and this process follows even in mid-thought."""
    try:
        with open(sys.stdin.fileno(), "rb", closefd=False) as pipe:
            while True:
                questions.put(pickle.load(pipe))
    finally:
        os._exit(0)


def _answer(question: bytes) -> bytes:
    """The result and no traceback, or the reverse."""
    try:
        function, arguments = pickle.loads(question)
        return pickle.dumps((function(*arguments), ""))
    except Exception:
        return pickle.dumps((None, traceback.format_exc()))


if __name__ == "__main__":
    main()
