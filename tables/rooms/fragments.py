"""A room as HTML, for its page and its socket alike."""

from django.template.loader import render_to_string
from django.utils import translation

from tables.board.words import GAME_NAMES, occupant_name
from tables.rooms.queries.glances import Glance, OpenTable
from tables.rooms.queries.matches import past_matches
from tables.rooms.queries.standings import latest_evening, standings

LATEST_MATCHES = 5


def now_html(room: Glance, player_id: int | None, language: str) -> str:
    """Who is here, the table, and the one button."""
    table = room.table_for(player_id)
    with translation.override(language):
        seats = table.seats if table else ()
        sitting = {each.player_id for each in seats if each and not (each.left or each.reserved)}
        variant = table.variant if table else room.setup.ruleset.key
        context = {
            "room": room,
            "table": table,
            "variant": variant,
            "game": GAME_NAMES[variant],
            "chairs": [
                (seat, each, each and occupant_name(seat, each.name, each.bot))
                for seat, each in enumerate(seats)
            ],
            "standing": [each for each in room.here if each.player_id not in sitting],
            "offer": _offer(table, player_id),
        }
        return render_to_string("rooms/now.html", context)


def score_html(room_id: int, language: str) -> str:
    """The standings and the latest matches. It reads the database."""
    evening = latest_evening(room_id)
    latest = standings(room_id, evening.first) if evening else []
    all_time = standings(room_id) if evening else []
    with translation.override(language):
        matches = past_matches(room_id, LATEST_MATCHES + 1)
        context = {
            "evening": evening,
            "latest": [(GAME_NAMES[each.variant], each) for each in latest],
            "all_time": [(GAME_NAMES[each.variant], each) for each in all_time],
            "matches": matches[:LATEST_MATCHES],
            "has_more": len(matches) > LATEST_MATCHES,
        }
        return render_to_string("rooms/score.html", context)


def _offer(table: OpenTable | None, player_id: int | None) -> str:
    if table is None:
        return "start"
    own = next((s for s in table.seats if s and player_id and s.player_id == player_id), None)
    if own and not own.left:
        return "sit" if own.reserved else "return"
    if table.gathering and any(each is None or each.bot for each in table.seats):
        return "sit"
    if not own and any(each and (each.bot or each.left) for each in table.seats):
        return "take"
    return "return" if player_id in table.waiting else "wait"
