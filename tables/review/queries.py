"""What other pages show of finished reviews."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from django.template.loader import render_to_string

from tables.board.pieces import Pieces
from tables.board.words import GAME_NAMES
from tables.kinds import PUBLIC_KINDS, Kind
from tables.review.findings import Findings
from tables.review.fragments import shown
from tables.review.models import Review
from tables.rules.notation import Move
from tables.rules.record import Record
from tables.state import TableState

TREND_MATCHES = 10


class Reviewed(NamedTuple):
    accuracy: int
    decisions: int
    finished_at: datetime
    game: str
    # Empty for anyone but the player.
    code: str


class Trend(NamedTuple):
    # The latest, oldest first.
    matches: list[Reviewed]
    # Their mean, and that of as many before them. Each counts by its decisions.
    recent: int
    earlier: int | None


class Mark(NamedTuple):
    """A mistake, for the replay."""

    made: Move
    better: Move
    # Markup: the two moves, and what the player can do about them.
    verdict: str
    actions: str


def findings_at(table: TableState, seat: int | None) -> Findings | None:
    """For the player in that seat alone."""
    if seat is None:
        return None
    rows = Review.objects.filter(seat__table_id=table.id, seat__number=seat)
    data = rows.values_list("findings", flat=True).first()
    return Findings.from_data(data) if data else None


def marks_in(
    deal: int, findings: Findings, table: TableState, record: Record, seat: int, pieces: Pieces
) -> dict[int, Mark]:
    """By the number of moves before each."""
    marks = {}
    for rank, mistake in enumerate(findings.mistakes, 1):
        if mistake.deal == deal:
            about = shown(mistake, table, record, seat, pieces)
            context = {"mistake": about, "code": table.code, "rank": rank}
            parts = (render_to_string(f"review/{n}.html", context) for n in ("verdict", "mark"))
            marks[mistake.number - 1] = Mark(mistake.made, mistake.better, *parts)
    return marks


def trend_of(player_id: int, viewer_id: int | None) -> Trend | None:
    """Others see only the matches that anyone may find."""
    own = viewer_id == player_id
    reviews = Review.objects.filter(
        seat__player_id=player_id, findings__has_key="accuracy", findings__decisions__gt=0
    )
    # Their cards may be known beforehand.
    reviews = reviews.exclude(seat__table__kind=Kind.PAST_DAILY)
    if not own:
        reviews = reviews.filter(seat__table__kind__in=PUBLIC_KINDS)
    rows = reviews.order_by("-seat__finished_at", "-pk").values_list(
        "findings", "seat__finished_at", "seat__table__variant", "seat__table__code"
    )
    latest = [
        Reviewed(data["accuracy"], data["decisions"], at, str(GAME_NAMES[game]), code * own)
        for data, at, game, code in rows[: 2 * TREND_MATCHES]
        if data and at
    ]
    recent, earlier = latest[:TREND_MATCHES], latest[TREND_MATCHES:]
    return (
        Trend(recent[::-1], _mean(recent), _mean(earlier) if earlier else None) if recent else None
    )


def _mean(matches: Sequence[Reviewed]) -> int:
    decisions = sum(each.decisions for each in matches)
    return round(sum(each.accuracy * each.decisions for each in matches) / decisions)
