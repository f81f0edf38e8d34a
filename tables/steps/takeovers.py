"""A late friend takes a seat that a bot is playing, at any point of a match."""

from tables.state import (
    RUNNING_STAGES,
    Announcement,
    Attendance,
    Happening,
    Occupant,
    TableState,
    Takeover,
)
from tables.steps import seating, suspension
from tables.steps.pace import Moment
from tables.steps.presence import hand_over
from tables.steps.refusals import Refusal, RefusedError, require_friends


def seats_on_offer(table: TableState) -> list[int]:
    """Those of bots, and of people who have left. Someone who is only away keeps theirs."""
    seats = enumerate(table.seats) if table.stage in RUNNING_STAGES else ()
    return [seat for seat, each in seats if each and (each.bot or each.left)]


def has_seen_a_hand(table: TableState, player_id: int | None) -> bool:
    return bool(seats_seen_by(table, player_id))


def seats_seen_by(table: TableState, player_id: int | None) -> set[int]:
    holders = [(each.player_id, seat) for seat, each in enumerate(table.seats) if each]
    holders += [(each.player_id, each.seat) for each in table.takeovers]
    return {seat for who, seat in (*holders, *table.old_browsers) if who and who == player_id}


def take_seat(
    table: TableState, person: Occupant, moment: Moment, chosen: int | None = None
) -> TableState:
    """The `chosen` seat, or else the first on offer."""
    require_friends(table)
    if table.seat_of(person.player_id) is not None:
        return table
    if table.stage not in RUNNING_STAGES:
        return seating.sit(table, person, moment, chosen)
    table, offered = seating.welcome(table, person), seats_on_offer(table)
    if has_seen_a_hand(table, person.player_id):
        raise RefusedError(Refusal.SAW_A_HAND)
    if not offered:
        raise RefusedError(Refusal.NO_BOT)
    if chosen is not None and chosen not in offered:
        raise RefusedError(Refusal.SEAT_TAKEN)
    seat = offered[0] if chosen is None else chosen
    # Only a match alone with bots can wait, and this one no longer is.
    table = suspension.come_into_sight(table, moment) if table.suspended else table
    if table.stage not in RUNNING_STAGES:
        return table
    table = table._replace(
        takeovers=(*table.takeovers, *_note(table, seat)),
        announcement=Announcement(Happening.TOOK_SEAT, person.player_id, moment.now),
        tea_votes=tuple(each for each in table.tea_votes if each != seat),
        fast_bots=False,
    )
    table = table.with_occupant(seat, person).without_latecomer(person.player_id)
    table = table.with_attendance(seat, Attendance(arrived=True)).with_excuse(seat, False)
    return hand_over(table, seat, moment)


def _note(table: TableState, seat: int) -> list[Takeover]:
    """None for a bot that had not yet been dealt a card."""
    match, former = table.match, table.seats[seat] or Occupant()
    if match is None:
        return [] if former.bot else [Takeover(seat, 1, 1, "", former.player_id)]
    deal, move = match.deal_number, len(match.deal.moves) + 1
    if match.deal.to_act is None:
        deal, move = deal + 1, 1
    return [Takeover(seat, deal, move, former.bot, former.player_id)]
