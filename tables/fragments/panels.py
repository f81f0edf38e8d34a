"""The panels before and between play. They change seldom, so ordinary templates serve."""

from django.template.loader import render_to_string
from django.utils import translation

from tables.fragments.pieces import Pieces
from tables.fragments.words import LEVEL_NAMES
from tables.perspective import TableView
from tables.policy.conduct import is_leaver
from tables.state import Stage


def waiting_room(view: TableView, pieces: Pieces) -> str:
    if view.stage is not Stage.SEATING:
        return ""
    seats = [
        {"number": seat, "occupant": occupant, "name": pieces.plain_name(seat, occupant)}
        for seat, occupant in enumerate(view.seats)
    ]
    return _render(
        "tables/waiting_room.html",
        view,
        pieces,
        seats=seats,
        levels=LEVEL_NAMES,
        hosting=view.seat == view.host_seat,
        full=all(occupant and not occupant.reserved for occupant in view.seats),
    )


def next_steps(view: TableView, pieces: Pieces, player_id: int | None) -> str:
    """What a viewer can do once a deal or the match has ended."""
    if view.stage is Stage.OVER:
        return _after_match(view, pieces, player_id)
    if view.stage is Stage.CLOSED:
        return _render("tables/closed.html", view, pieces)
    if view.stage is not Stage.PLAYING or view.to_act is not None or view.seat is None:
        return ""
    attendance = view.attendance[view.seat]
    if attendance.away:
        return pieces.markup["back_button"]
    return pieces.markup["next_deal_waiting" if attendance.ready else "next_deal"]


def people(view: TableView, pieces: Pieces) -> str:
    """The other people at the table, each with a way to report them."""
    others = [
        (seat, occupant)
        for seat, occupant in enumerate(view.seats)
        if seat != view.seat and occupant and occupant.player_id and not occupant.reserved
    ]
    return _render("tables/people.html", view, pieces, others=others) if others else ""


def _after_match(view: TableView, pieces: Pieces, player_id: int | None) -> str:
    context: dict[str, object] = {}
    for occupant, attendance in zip(view.seats, view.attendance, strict=True):
        if occupant is None:
            continue
        if left := is_leaver(occupant.left, attendance):
            context["anyone_left"] = True
        # Not `view.seat`: someone who has left only watches, but the result is still theirs.
        if player_id is not None and occupant.player_id == player_id:
            context.update(played=True, left=left, rating=occupant.rating)
    return _render("tables/after_match.html", view, pieces, **context)


def _render(template: str, view: TableView, pieces: Pieces, **context: object) -> str:
    with translation.override(pieces.language):
        return render_to_string(template, {"view": view, **context})
