"""A result beside the bots' and everyone else's, and in a few lines for a chat."""

from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from django.utils.formats import date_format
from django.utils.translation import gettext, ngettext

from tables.board.words import GAME_NAMES

# By how a score stands to steady's: for a chat, and for the page's styles.
_MARKS = {1: ("🟩", "above"), 0: ("🟨", "level"), -1: ("🟥", "below")}


class Cell(NamedTuple):
    points: float
    # Empty while steady's score is not known.
    mark: str = ""


def cells(scores: Sequence[float], steadys: Sequence[int] | None = None) -> list[Cell]:
    """One for each deal, and the total's last."""
    points = [*scores, sum(scores)]
    if steadys is None:
        return [Cell(each) for each in points]
    pairs = zip(points, [*steadys, sum(steadys)], strict=True)
    return [Cell(own, _mark(own, theirs)[1]) for own, theirs in pairs]


def shared_lines(
    variant: str, day: date, scores: Sequence[int], steadys: Sequence[int] | None, streak: int
) -> list[str]:
    """They name no card, bid or trick, and no single deal's score."""
    # Without the mark, an Arabic chat would put a minus sign after its number.
    total = f"\N{LEFT-TO-RIGHT MARK}{sum(scores)}" if sum(scores) < 0 else sum(scores)
    lines = [
        f"{gettext('Daily deals')} · {date_format(day, 'j F Y')}",
        f"{GAME_NAMES[variant]} · {gettext('Total')} {total}",
    ]
    if steadys:
        squares = "".join(_mark(*pair)[0] for pair in zip(scores, steadys, strict=True))
        lines.append(gettext("%(squares)s against the steady bot") % {"squares": squares})
    if streak > 1:
        days = ngettext("%(count)d day in a row", "%(count)d days in a row", streak)
        lines.append(f"🔥 {days % {'count': streak}}")
    return lines


def _mark(own: float, theirs: int) -> tuple[str, str]:
    return _MARKS[(own > theirs) - (own < theirs)]
