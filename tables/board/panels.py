"""The panels before and between play. They change seldom, so ordinary templates serve."""

from django.template.loader import render_to_string
from django.utils import translation

from tables.board import scores
from tables.board.pieces import Pieces
from tables.board.words import LEVEL_NAMES
from tables.perspective import TableView
from tables.state import Parting, Stage
from tables.steps.conduct import is_leaver


def waiting_room(view: TableView, pieces: Pieces, player_id: int | None = None) -> str:
    if view.stage is not Stage.SEATING:
        return ""
    seats = [
        {"number": seat, "occupant": occupant, "name": pieces.plain_name(seat, occupant)}
        for seat, occupant in enumerate(view.seats)
    ]
    return _render(
        "board/waiting_room.html",
        view,
        pieces,
        seats=seats,
        levels=LEVEL_NAMES,
        hosting=view.seat == view.host_seat,
        full=all(occupant and not occupant.reserved for occupant in view.seats),
        has_seat=has_seat_for(view, player_id),
        parting=dict(view.partings).get(player_id or 0),
        anyone_removed=any(how is Parting.REMOVED for _, how in view.partings),
    )


def has_seat_for(view: TableView, player_id: int | None) -> bool:
    """Whether this spectator of a waiting room could sit down."""
    return view.seat is None and any(
        occupant is None or (occupant.reserved and occupant.player_id == player_id)
        for occupant in view.seats
    )


def next_steps(view: TableView, pieces: Pieces, player_id: int | None) -> str:
    """What a viewer can do once a deal or the match has ended."""
    if view.stage is Stage.OVER:
        return _after_match(view, pieces, player_id)
    if view.stage is Stage.CLOSED:
        people = [each for each in view.seats if each and not each.bot]
        deserted = view.match and all(each.left for each in people)
        return _render("board/closed.html", view, pieces, deserted=deserted)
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
    return _render("board/people.html", view, pieces, others=others) if others else ""


def _after_match(view: TableView, pieces: Pieces, player_id: int | None) -> str:
    names = tuple(pieces.plain_name(seat, occupant) for seat, occupant in enumerate(view.seats))
    results = view.match.results if view.match else ()
    context: dict[str, object] = {"sheet": scores.sheet(pieces, names, results, view.ruleset)}
    if view.rematch and view.rematch.stage is not Stage.CLOSED:
        context.update(rematch=view.rematch.stage, invited=player_id in view.rematch.player_ids)
    for seat, (occupant, attendance) in enumerate(zip(view.seats, view.attendance, strict=True)):
        if occupant is None:
            continue
        if left := is_leaver(occupant.left, attendance):
            context["anyone_left"] = True
        # Not `view.seat`: someone who has left only watches, but the result is still theirs.
        if player_id is not None and occupant.player_id == player_id:
            context.update(played=True, left=left, rating=occupant.rating)
            context.update(banned=occupant.left and seat in view.excused, chose=occupant.left)
    return _render("board/after_match.html", view, pieces, **context)


def _render(template: str, view: TableView, pieces: Pieces, **context: object) -> str:
    with translation.override(pieces.language):
        return render_to_string(template, {"view": view, **context})
