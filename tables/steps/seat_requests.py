"""A guest who has lost their cookie asks for their seat back, and the host answers.

Until then the asker is a spectator like any other, and so is shown no hand.
"""

from tables.state import (
    LIVE_STAGES,
    Announcement,
    Happening,
    Occupant,
    Parting,
    SeatRequest,
    Stage,
    TableState,
)
from tables.steps import conduct, seating
from tables.steps.pace import Moment
from tables.steps.presence import hand_over
from tables.steps.refusals import Refusal, RefusedError, require_friends, require_seat
from tables.steps.takeovers import seats_seen_by


def askable(table: TableState, player_id: int | None) -> dict[int, int]:
    """The seats that this player could say are theirs, by the ids of the guests who hold them."""
    if table.stage not in LIVE_STAGES:
        return {}
    seen = set() if table.stage is Stage.SEATING else seats_seen_by(table, player_id)
    return {
        each.player_id: seat
        for seat, each in enumerate(table.seats)
        if each
        and each.player_id
        and each.player_id != player_id
        and not (each.has_account or each.left)
        and seen <= {seat}
    }


def ask(table: TableState, person: Occupant, holder_id: int) -> TableState:
    """It takes the place of the asker's earlier request."""
    require_friends(table)
    asker_id = person.player_id or 0
    if holder_id not in askable(table, asker_id):
        raise RefusedError(Refusal.NOT_A_GUEST)
    if (request := SeatRequest(asker_id, holder_id)) in standing(table):
        return table
    if table.person(asker_id) is None:
        table = seating.join_line(table, person)
    others = [each for each in standing(table) if each.asker_id != asker_id]
    return table._replace(seat_requests=(*others, request))


def standing(table: TableState) -> list[SeatRequest]:
    """Those whose asker is still here, and whose holder still has the seat."""
    return [
        each
        for each in table.seat_requests
        if table.person(each.asker_id) and each.holder_id in askable(table, each.asker_id)
    ]


def judges(table: TableState, request: SeatRequest) -> set[int]:
    """The host, or another player if the host is away or concerned. Also the old browser."""
    own, asker = table.seat_of(request.holder_id), table.seat_of(request.asker_id)
    others = [seat for seat in table.people() if seat not in (own, asker)]
    others.sort(key=lambda seat: (table.bot_plays(seat), seat != table.host_seat))
    return {*others[:1], *([] if own is None else [own])}


def request_for(table: TableState, player_id: int | None, asker_id: int, asked: int) -> SeatRequest:
    """The asker's unanswered request for the seat `asked`, if the player may answer it."""
    seat = require_seat(table, player_id)
    for request in standing(table):
        if request.asker_id == asker_id and not request.refused:
            if askable(table, asker_id)[request.holder_id] != asked:
                break  # They have asked for another since the question was shown.
            if seat not in judges(table, request):
                raise RefusedError(Refusal.NOT_HOST)
            return request
    raise RefusedError(Refusal.NO_REQUEST)


def refuse(table: TableState, request: SeatRequest) -> TableState:
    answered = (
        each._replace(refused=True) if each == request else each for each in standing(table)
    )
    return table._replace(seat_requests=tuple(answered))


def grant(table: TableState, request: SeatRequest, moment: Moment) -> TableState:
    asker_id, holder_id, _ = request
    seat, person = askable(table, asker_id)[holder_id], table.person(asker_id) or Occupant()
    was_kept = seat not in table.people()
    for other, occupant in enumerate(table.seats):
        if occupant and occupant.player_id == asker_id:
            hosting = seat if table.host_seat == other else table.host_seat
            table = table.with_occupant(other, None)._replace(host_seat=hosting)
    table = table.with_occupant(seat, person._replace(reserved=False)).without_latecomer(asker_id)
    table = seating.with_parting(table, holder_id, Parting.LEFT)
    table = table._replace(
        seat_requests=tuple(each for each in standing(table) if each.asker_id != asker_id),
        announcement=Announcement(Happening.REGAINED_SEAT, asker_id, moment.now),
    )
    if table.stage is Stage.SEATING:
        table = seating.with_host(table)
        # A seat that was only kept has now been accepted, perhaps as the last.
        return seating.open_seating(table, moment) if was_kept else table
    table = table._replace(old_browsers=tuple({*table.old_browsers, (holder_id, seat)}))
    table = table.with_attendance(seat, conduct.after_coming_back(table.attendance[seat]))
    return hand_over(table, seat, moment)
