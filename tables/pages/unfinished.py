"""The tables to which a player can return, as the home page and the history offer them."""

from collections import defaultdict
from contextlib import suppress
from typing import Any, NamedTuple

from django.db.models import QuerySet

from accounts.models import Player
from accounts.prepared import prepared
from tables import storage
from tables.board.words import GAME_NAMES, KIND_NAMES
from tables.models import Seat, Table
from tables.state import Occupant, Stage, TableState
from tables.store import live


class Unfinished(NamedTuple):
    code: str
    game: str
    gathering: bool
    # Alone with bots, so that it waits for the player.
    waits: bool = False
    # 0 before the first.
    deal: int = 0
    # 0 if the match is played to a target, or has gone past its last deal.
    deals: int = 0
    # Over the best of the other sides, once a deal has been scored.
    lead: int | None = None

    @property
    def gap(self) -> int:
        return abs(self.lead or 0)


def unfinished_tables(player: Player | None) -> list[Unfinished]:
    """Those at which others may be waiting come first, and then the one played last."""
    rows = _tables_of(player.pk) if player else []
    if player is None or not rows:
        return []
    rows.sort(key=lambda row: (row.suspended_at is not None, -(row.suspended_at or 0)))
    seats: dict[int, dict[int, Occupant]] = defaultdict(dict)
    for table_id, number, player_id, bot in _seats_beside(player.pk):
        seats[table_id][number] = Occupant(player_id, bot=bot)
    listed = []
    for row in rows:
        with suppress(*live.DAMAGE):
            listed.append(_summary(_restored(row, seats[row.pk]), player.pk))
    return sorted(listed, key=lambda each: each.waits)


_tables_of = prepared(live.tables_of)


@prepared
def _seats_beside(player_id: Any) -> QuerySet[Seat, Any]:
    seats = Seat.objects.filter(table__in=live.tables_of(player_id).values("pk"))
    return seats.values_list("table_id", "number", "player_id", "bot")


def _restored(row: Table, seats: dict[int, Occupant]) -> TableState:
    table = storage.restore(live.blank(row), row.state)
    occupants = tuple(map(seats.get, range(table.ruleset.seats)))
    return table._replace(stage=Stage(row.stage), seats=occupants)


def _summary(table: TableState, player_id: int) -> Unfinished:
    game, match, seat = str(GAME_NAMES[table.ruleset.key]), table.match, table.seat_of(player_id)
    if table.kind in KIND_NAMES:
        game = f"{KIND_NAMES[table.kind]} · {game}"
    summary = Unfinished(table.code, game, table.stage is Stage.SEATING, table.needs_sight)
    if match is None or seat is None:
        return summary
    counts_deals = table.ruleset.length_option == "deals" and match.deal_number <= match.length
    side = table.ruleset.side_of(seat)
    best_rival = max(total for other, total in enumerate(match.totals) if other not in side)
    return summary._replace(
        deal=match.deal_number,
        deals=match.length if counts_deals else 0,
        lead=match.totals[seat] - best_rival if match.results else None,
    )
