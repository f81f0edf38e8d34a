"""Where a rating graph's line and scale go, in percent of its width and height."""

from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

MOST_BANDS = 4


class Graph(NamedTuple):
    # Coordinates are text, because a template would write a number with the language's separator.
    points: str
    last_y: str
    # Each gridline's rating and height.
    scale: list[tuple[int, str]]


def graph_of(ratings: Sequence[int]) -> Graph:
    """Two ratings or more, evenly spaced from left to right."""
    levels = _round_levels(min(ratings), max(ratings))

    def height(rating: int) -> str:
        return f"{100 * (levels[-1] - rating) / (levels[-1] - levels[0]):.1f}"

    step = 100 / (len(ratings) - 1)
    points = " ".join(f"{at * step:.1f},{height(rating)}" for at, rating in enumerate(ratings))
    return Graph(points, height(ratings[-1]), [(level, height(level)) for level in levels])


def _round_levels(lowest: int, highest: int) -> range:
    steps = (25 << doublings for doublings in count())
    step = next(step for step in steps if highest // step - lowest // step < MOST_BANDS)
    return range(lowest // step * step, (highest // step + 1) * step + 1, step)
