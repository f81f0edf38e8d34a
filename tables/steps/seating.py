"""Who sits where, until the seats are final."""

from tables.bots.levels import DEFAULT_LEVEL
from tables.policy import pace
from tables.policy.pace import Moment
from tables.state import Kind, Occupant, Stage, TableState
from tables.steps.dealing import ask_for_nonces
from tables.steps.refusals import Refusal, RefusedError, require_seat


def open_seating(table: TableState, moment: Moment) -> TableState:
    """Start a table that nobody is missing from, or give its people time to gather."""
    if _everyone_has_come(table):
        return ask_for_nonces(table, moment, pages_open=False)
    return _keep_open(table, moment)


def sit(table: TableState, person: Occupant, moment: Moment) -> TableState:
    if table.seat_of(person.player_id) is not None:
        return table
    _require_seating(table)
    for seat, occupant in enumerate(table.seats):
        if occupant and occupant.player_id == person.player_id:
            # Accepting a rematch: the last to do so starts it.
            return open_seating(table.with_occupant(seat, person), moment)
    if None not in table.seats:
        raise RefusedError(Refusal.FULL)
    return _keep_open(table.with_occupant(table.seats.index(None), person), moment)


def stand_up(table: TableState, seat: int, moment: Moment) -> TableState:
    table = table.with_occupant(seat, None)
    people = table.people()
    if not people:
        return close(table)
    host_seat = people[0] if seat == table.host_seat else table.host_seat
    return _keep_open(table._replace(host_seat=host_seat), moment)


def add_bot(table: TableState, player_id: int | None, seat: int, level: str = "") -> TableState:
    """Seat a bot, or change the level of the one that sits there."""
    _require_host(table, player_id)
    if seat in table.people():
        raise RefusedError(Refusal.SEAT_TAKEN)
    return table.with_occupant(seat, _bot(table, level))


def free_seat(table: TableState, player_id: int | None, seat: int, moment: Moment) -> TableState:
    _require_host(table, player_id)
    return stand_up(table, seat, moment) if table.seats[seat] else table


def start(table: TableState, player_id: int | None, moment: Moment) -> TableState:
    _require_host(table, player_id)
    return _fill_and_start(table, moment)


def stop_waiting(table: TableState, moment: Moment) -> TableState:
    """Strangers are not kept waiting for a host who has wandered off. Other tables expire."""
    return _fill_and_start(table, moment) if _starts_by_itself(table) else close(table)


def _fill_and_start(table: TableState, moment: Moment) -> TableState:
    for seat, occupant in enumerate(table.seats):
        if occupant is None or occupant.reserved:
            table = table.with_occupant(seat, _bot(table))
    return ask_for_nonces(table, moment, pages_open=True)


def close(table: TableState) -> TableState:
    return table._replace(stage=Stage.CLOSED, deadline=None, on_break=False)


def rematch_seats(table: TableState, asker: int) -> tuple[Occupant | None, ...]:
    """The same seats, kept for everyone who stayed to the end."""
    return tuple(
        occupant._replace(reserved=seat != asker and not occupant.bot, rating=None)
        if occupant and not occupant.left and (occupant.bot or occupant.player_id)
        else None
        for seat, occupant in enumerate(table.seats)
    )


def _bot(table: TableState, level: str = "") -> Occupant:
    return Occupant(bot=level or table.bot_level or DEFAULT_LEVEL)


def _everyone_has_come(table: TableState) -> bool:
    return all(occupant and not occupant.reserved for occupant in table.seats)


def _keep_open(table: TableState, moment: Moment) -> TableState:
    if _starts_by_itself(table):
        wait = pace.FULL_LISTED_WAIT if _everyone_has_come(table) else pace.LISTED_WAIT
    else:
        wait = pace.LISTED_LIFETIME if table.kind is Kind.LISTED else pace.UNSTARTED_LIFETIME
    return table._replace(deadline=moment.now + wait)


def _starts_by_itself(table: TableState) -> bool:
    return table.kind is Kind.LISTED and len(table.people()) > 1


def _require_seating(table: TableState) -> None:
    if table.stage is not Stage.SEATING:
        raise RefusedError(Refusal.STARTED)


def _require_host(table: TableState, player_id: int | None) -> None:
    _require_seating(table)
    if require_seat(table, player_id) != table.host_seat:
        raise RefusedError(Refusal.NOT_HOST)
