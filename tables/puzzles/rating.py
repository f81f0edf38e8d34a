"""How hard a puzzle is, and how a player's puzzle rating follows their first tries."""

from collections.abc import Iterable
from math import log2

from tables.puzzles.ideas import Position
from tables.puzzles.solutions import Tree

FIRST_RATING = 500


def difficulty(position: Position, tree: Tree, fools_steady: bool) -> int:
    """An estimate from the puzzle's shape. No person's results go into it."""
    return round(
        40
        + 80 * len(position.view.hand)
        + 40 * position.still_out.bit_count()
        + 120 * -log2(_chance_at_random(tree))
        + 200 * fools_steady
        + 150 * bool(position.view.open_hand or position.known.buried)
    )


def _chance_at_random(tree: Tree) -> float:
    right = [branch[1] for branch in tree.values() if not isinstance(branch, str)]
    return sum(map(_chance_at_random, right)) / len(tree) if tree else 1


def rating_after(tries: Iterable[tuple[int, bool]]) -> int:
    """Elo's rule, over each puzzle's rating and whether it was solved. Early tries count most."""
    rating = FIRST_RATING
    for earlier, (puzzle_rating, solved) in enumerate(tries):
        expected = 1 / (1 + 10 ** ((puzzle_rating - rating) / 400))
        rating += round(max(32, 120 - 4 * earlier) * (solved - expected))
    return rating
