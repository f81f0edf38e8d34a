"""A room's finished matches, a page at a time."""

from datetime import datetime
from typing import NamedTuple

from tables.board.words import GAME_NAMES, occupant_name
from tables.history.queries import Result, results_at
from tables.rooms.queries.standings import finished_tables
from tables.rules.ruleset import RULESETS


class Side(NamedTuple):
    names: list[str]
    place: int
    total: int


class PastMatch(NamedTuple):
    id: int
    code: str
    game: str
    finished_at: datetime | None
    # From first place to last.
    sides: list[Side]


def past_matches(room_id: int, most: int, before_id: int | None = None) -> list[PastMatch]:
    """Newest first, with names in the active language."""
    tables = finished_tables(room_id).order_by("-pk")
    if before_id:
        tables = tables.filter(pk__lt=before_id)
    rows = list(tables.values_list("pk", "code", "variant", "finished_at")[:most])
    results = results_at([row[0] for row in rows])
    return [
        PastMatch(pk, code, str(GAME_NAMES[variant]), finished_at, _sides(variant, results[pk]))
        for pk, code, variant, finished_at in rows
    ]


def _sides(variant: str, results: list[Result]) -> list[Side]:
    sides: dict[tuple[int, ...], Side] = {}
    for each in results:
        side = sides.setdefault(
            RULESETS[variant].side_of(each.number), Side([], each.place, each.total)
        )
        side.names.append(occupant_name(each.number, each.name, each.bot))
    return list(sides.values())
