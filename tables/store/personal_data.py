"""A player's matches, for their download: results, and no state or seed. Features add theirs."""

from typing import Any

from django.db.models import F, Q, QuerySet

from accounts.models import Player
from tables.models import Seat, Table

_TABLE = ("code", "variant", "options", "kind", "rated", "stage")
_RESULT = (
    *("finished_at", "total", "place", "deals", "tricks", "bids", "bids_made", "left", "leaver"),
    *("rating_before", "rating_after", "joined_in"),
)


def matches_played(player: Player, **_signal: Any) -> dict[str, Any]:
    seats = Seat.objects.filter(player__in=with_former_guests(player), reserved=False)
    of_table = {name: F(f"table__{name}") for name in _TABLE}
    rows = seats.order_by("table_id").values(*_RESULT, **of_table, seat=F("number"))
    awaited = Table.objects.filter(latecomers__player=player).values_list("code", flat=True)
    return {"waited_at": list(awaited), "matches": list(rows)}


def with_former_guests(player: Player) -> QuerySet[Player]:
    return Player.objects.filter(Q(pk=player.pk) | Q(merging_into=player))
