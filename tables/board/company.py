"""What only a table of friends shows: who comes and goes, and what is asked of whom."""

from typing import NamedTuple

from django.template.loader import render_to_string
from django.utils import translation

from tables.board.pieces import Pieces, keep_recent
from tables.state import RUNNING_STAGES, Parting, Stage, TableState
from tables.steps import seat_requests, takeovers, tea

# In seconds. Its stylesheet hides it even if no frame comes to take it away.
ANNOUNCED_FOR = 8
_QUIET = dict.fromkeys(["company", "door", "lost-seats", "tea-party"], "")


class _Chair(NamedTuple):
    seat: int
    name: str
    avatar: str
    player_id: int | None
    # The name of its partner, if it has one.
    partner: str


def fragments(
    table: TableState, player_id: int | None, pieces: Pieces, now: float
) -> dict[str, str]:
    """They hold no card, so they are made from the state itself."""
    seat, told = table.seat_of(player_id), table.announcement
    astir = table.seat_requests or table.tea_votes or (told and now - told.at < ANNOUNCED_FOR)
    if seat is not None and table.stage is Stage.PLAYING and not astir:
        return _QUIET
    return {
        # One thing at a time leaves the trick in sight.
        "company": _seat_request(table, player_id, pieces)
        or _tea_request(table, seat, pieces)
        or _announcement(table, player_id, pieces, now),
        "door": _door(table, player_id, pieces) if seat is None else "",
        "lost-seats": _lost_seats(table, player_id, pieces),
        "tea-party": _tea_party(table, pieces),
    }


def _announcement(table: TableState, player_id: int | None, pieces: Pieces, now: float) -> str:
    told = table.announcement
    if told is None or not 0 <= now - told.at < ANNOUNCED_FOR or told.player_id == player_id:
        return ""
    person = table.person(told.player_id)
    facts = {"what": told.what, "at": round(told.at * 1000)}
    return _render("announcement", pieces, name=person.name, **facts) if person else ""


def _tea_request(table: TableState, seat: int | None, pieces: Pieces) -> str:
    if seat is None or not tea.is_asked_for(table):
        return ""
    awaited = tea.awaited(table)
    names = tuple(_name(table, each, pieces) for each in awaited)
    asker = _name(table, table.tea_votes[0], pieces)
    return _render("tea_request", pieces, name=asker, asked=seat in awaited, awaited=names)


def _tea_party(table: TableState, pieces: Pieces) -> str:
    if not (table.on_break and table.tea_votes):
        return ""
    names = tuple(_name(table, each, pieces) for each in tea.awaited(table))
    return _render("awaited", pieces, awaited=names)


def _seat_request(table: TableState, player_id: int | None, pieces: Pieces) -> str:
    for request in seat_requests.standing(table):
        asker, holder = table.person(request.asker_id), table.person(request.holder_id)
        judges, own = seat_requests.judges(table, request), request.asker_id == player_id
        if (
            asker
            and holder
            and (own or (table.seat_of(player_id) in judges and not request.refused))
        ):
            others = judges - {table.seat_of(request.holder_id)}
            judge = _name(table, min(others), pieces) if others else ""
            facts = {"asker": asker, "holder": holder.name, "refused": request.refused}
            seat = seat_requests.askable(table, request.asker_id)[request.holder_id]
            return _render("seat_request", pieces, own=own, judge=judge, seat=seat, **facts)
    return ""


def _door(table: TableState, player_id: int | None, pieces: Pieces) -> str:
    if table.stage not in RUNNING_STAGES or table.parting_of(player_id) is Parting.REMOVED:
        return ""
    offered = [] if takeovers.has_seen_a_hand(table, player_id) else takeovers.seats_on_offer(table)
    return _render(
        "door",
        pieces,
        code=table.code,
        chairs=tuple(_chair(table, seat, pieces) for seat in offered),
        waiting=table.is_waiting(player_id),
        may_ask=bool(seat_requests.askable(table, player_id)),
    )


def _lost_seats(table: TableState, player_id: int | None, pieces: Pieces) -> str:
    if table.stage is not Stage.SEATING and table.seat_of(player_id) is not None:
        return ""
    seats = seat_requests.askable(table, player_id).values()
    chairs = tuple(_chair(table, seat, pieces) for seat in seats)
    return _render("lost_seats", pieces, code=table.code, chairs=chairs) if chairs else ""


def _name(table: TableState, seat: int, pieces: Pieces) -> str:
    return pieces.plain_name(seat, table.seats[seat])


def _chair(table: TableState, seat: int, pieces: Pieces) -> _Chair:
    occupant = table.seats[seat]
    partners = [_name(table, each, pieces) for each in table.ruleset.side_of(seat) if each != seat]
    return _Chair(
        seat,
        _name(table, seat, pieces),
        pieces.avatar(seat, occupant),
        occupant.player_id if occupant else None,
        "".join(partners),
    )


@keep_recent
def _render(template: str, pieces: Pieces, **context: object) -> str:
    """Most moves change none of this, and a template is slow."""
    with translation.override(pieces.language):
        return render_to_string(f"board/company/{template}.html", context).strip()
