"""The puzzles that come with the site. docs/puzzles.md has the command that made the file."""

import gzip
import json
from functools import cache
from pathlib import Path

from tables.puzzles.puzzle import Puzzle

FILE = Path(__file__).with_name("shipped.jsonl.gz")


@cache
def shipped() -> dict[str, Puzzle]:
    """By id, from the easiest to the hardest."""
    with gzip.open(FILE) as lines:
        puzzles = [Puzzle(**json.loads(line)) for line in lines]
    return {puzzle.id: puzzle for puzzle in sorted(puzzles, key=lambda puzzle: puzzle.rating)}
