"""The panels before and between play. They change seldom, so ordinary templates serve."""

from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import translation

from accounts.names import spelling_key
from tables.board import scores
from tables.board.pieces import Pieces, joined
from tables.board.words import LEVEL_NAMES
from tables.kinds import POLICIES
from tables.perspective import TableView
from tables.state import Occupant, Parting, Stage
from tables.steps.conduct import fewest_turns, is_leaver
from tables.steps.seating import is_open


def waiting_room(view: TableView, pieces: Pieces, player_id: int | None = None) -> str:
    if view.stage is not Stage.SEATING:
        return ""
    ruleset, parting = view.ruleset, dict(view.partings).get(player_id or 0)
    partners = ruleset.seats_per_side > 1
    own_side = () if view.seat is None else ruleset.side_of(view.seat)
    invited = player_id and any(each and each.player_id == player_id for each in view.seats)
    everyone = (*view.seats, *view.latecomers) if player_id else ()
    visitor = next((each for each in everyone if each and each.player_id == player_id), None)
    may_choose = bool(own_side) or (
        None in view.seats and not invited and parting != Parting.REMOVED
    )
    seats = [
        {
            "number": seat,
            "occupant": occupant,
            "name": pieces.plain_name(seat, occupant),
            "offered": partners and may_choose and seat not in own_side and is_open(occupant),
            "namesake": _could_be(occupant, visitor) and POLICIES[view.kind].friends,
            "partners_seat": ruleset.seat_after(seat, len(ruleset.sides)),
        }
        for seat, occupant in enumerate(view.seats)
    ]
    sides = [
        {"own": side == own_side, "seats": [seats[seat] for seat in side]}
        for side in (ruleset.sides if partners else [tuple(range(ruleset.seats))])
    ]
    return _render(
        "board/waiting_room.html",
        view,
        pieces,
        sides=sides,
        partners=partners,
        opponents=[
            seats[seat] for seat, each in enumerate(view.seats) if each and seat not in own_side
        ],
        levels=LEVEL_NAMES,
        hosting=view.seat == view.host_seat,
        full=all(occupant and not occupant.reserved for occupant in view.seats),
        has_seat=has_seat_for(view, player_id),
        parting=parting,
        friends=POLICIES[view.kind].friends,
        in_line=_is_in_line(view, player_id),
        anyone_removed=any(how is Parting.REMOVED for _, how in view.partings),
    )


def has_seat_for(view: TableView, player_id: int | None) -> bool:
    """Whether this spectator of a waiting room could sit down."""
    friends = POLICIES[view.kind].friends
    return view.seat is None and any(
        each is None or (each.bot and friends) or (each.reserved and each.player_id == player_id)
        for each in view.seats
    )


def _could_be(occupant: Occupant | None, visitor: Occupant | None) -> bool:
    """Whether this is a guest of the visitor's name, and so perhaps them in another browser."""
    if not (occupant and visitor) or occupant.has_account or occupant == visitor:
        return False
    return spelling_key(occupant.name) == spelling_key(visitor.name)


def _is_in_line(view: TableView, player_id: int | None) -> bool:
    return any(each.player_id == player_id for each in view.latecomers)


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
    button = pieces.markup["next_deal_waiting" if attendance.ready else "next_deal"]
    side = [view.seats[seat] for seat in view.ruleset.side_of(view.seat)]
    if view.rated and any(each and each.left for each in side):
        return _render("board/partner_left.html", view, pieces) + button
    return button


def people(view: TableView, pieces: Pieces) -> str:
    """The other people at the table, each with a way to report them."""

    def report_link(seat: int) -> str:
        if view.seat is None:
            return ""
        return pieces.fill("report_link", address=reverse("report", args=[view.code, seat]))

    rows = [
        pieces.fill(
            "person", seat=seat, player=each.player_id, name=each.name, report=report_link(seat)
        )
        for seat, each in enumerate(view.seats)
        if seat != view.seat and each and each.player_id and not each.reserved
    ]
    rows += [pieces.fill("latecomer", name=each.name) for each in view.latecomers]
    return pieces.fill("people", people=joined(rows)) if rows else ""


def _after_match(view: TableView, pieces: Pieces, player_id: int | None) -> str:
    names = tuple(pieces.plain_name(seat, occupant) for seat, occupant in enumerate(view.seats))
    results = view.match.results if view.match else ()
    context: dict[str, object] = {"sheet": scores.sheet(pieces, names, results, view.ruleset)}
    context["policy"] = POLICIES[view.kind]
    context["in_line"] = _is_in_line(view, player_id)
    if view.rematch and view.rematch.stage is not Stage.CLOSED:
        context.update(rematch=view.rematch.stage, invited=player_id in view.rematch.player_ids)
    turns = fewest_turns(view.ruleset, len(results))
    leavers = {
        seat
        for seat, occupant in enumerate(view.seats)
        if occupant and is_leaver(occupant.left, view.attendance[seat], turns)
    }
    context["anyone_left"] = bool(leavers)
    for seat, occupant in enumerate(view.seats):
        # Not `view.seat`: someone who has left only watches, but the result is still theirs.
        if occupant and player_id is not None and occupant.player_id == player_id:
            context.update(played=True, left=seat in leavers, rating=occupant.rating)
            side = view.ruleset.side_of(seat)
            context["partner_left"] = any(each in leavers for each in side if each != seat)
            context["anyone_left"] = any(each not in side for each in leavers)
            context.update(banned=occupant.left and seat in view.excused, chose=occupant.left)
    return _render("board/after_match.html", view, pieces, **context)


def _render(template: str, view: TableView, pieces: Pieces, **context: object) -> str:
    with translation.override(pieces.language):
        return render_to_string(template, {"view": view, **context})
