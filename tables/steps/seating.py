"""Who sits where, until the seats are final."""

from collections.abc import Collection
from itertools import chain

from tables.bots.levels import DEFAULT_LEVEL
from tables.kinds import Kind
from tables.state import LIVE_STAGES, Announcement, Happening, Occupant, Parting, Stage, TableState
from tables.steps import pace
from tables.steps.dealing import ask_for_nonces
from tables.steps.pace import Moment
from tables.steps.refusals import Refusal, RefusedError, require_seat

# Of each kind, so that a stream of visitors cannot grow the row or wipe out a removal.
MOST_PARTINGS = 20
MOST_LATECOMERS = 12


def open_seating(table: TableState, moment: Moment) -> TableState:
    """Start a table that nobody is missing from, or give its people time to gather."""
    if _everyone_has_come(table):
        return ask_for_nonces(table, moment, pages_open=False)
    return _keep_open(table, moment)


def sit(
    table: TableState, person: Occupant, moment: Moment, chosen: int | None = None
) -> TableState:
    """Take the `chosen` seat, or else the usual one. A seat kept for a rematch comes first.

    Among friends, a bot gives up its seat if there is no other.
    """
    if table.seat_of(person.player_id) is not None:
        return table
    _require_seating(table)
    table = welcome(table, person).without_latecomer(person.player_id)
    for seat, occupant in enumerate(table.seats):
        if occupant and occupant.player_id == person.player_id:
            # Accepting a rematch: the last to do so starts it.
            return open_seating(with_host(table.with_occupant(seat, person)), moment)
    if None not in table.seats and table.policy.friends and (bots := _bots(table)):
        table = table.with_occupant(_first_choice(table, bots), None)
    if None not in table.seats:
        raise RefusedError(Refusal.FULL)
    seat = _first_choice(table, [seat for seat, each in enumerate(table.seats) if each is None])
    if chosen is not None and not is_open(table.seats[chosen]):
        raise RefusedError(Refusal.SEAT_TAKEN)
    table = table.with_occupant(seat, person)
    return _keep_open(with_host(table if chosen is None else _swap(table, seat, chosen)), moment)


def sit_or_wait(
    table: TableState, person: Occupant, moment: Moment, chosen: int | None = None
) -> TableState:
    """A friend who finds no seat joins the line for the next match."""
    try:
        return sit(table, person, moment, chosen)
    except RefusedError as error:
        no_seat = error.refusal in (Refusal.FULL, Refusal.STARTED)
        if not (no_seat and takes_latecomers(table)):
            raise
    after, told = (
        join_line(table, person),
        Announcement(Happening.JOINED_LINE, person.player_id, moment.now),
    )
    return table if after is table else after._replace(announcement=told)


def takes_latecomers(table: TableState) -> bool:
    return table.policy.friends and not table.rated and table.stage in LIVE_STAGES


def join_line(table: TableState, person: Occupant) -> TableState:
    if table.is_waiting(person.player_id):
        return table
    if len(table.latecomers) >= MOST_LATECOMERS:
        raise RefusedError(Refusal.FULL)
    return welcome(table, person).with_latecomers((*table.latecomers, person))


def step_out_of_line(table: TableState, player_id: int | None) -> TableState:
    if player_id is None or not table.is_waiting(player_id):
        return table
    return with_parting(table.without_latecomer(player_id), player_id, Parting.LEFT)


def welcome(table: TableState, person: Occupant) -> TableState:
    """Forget that they had left. Whoever was removed is refused."""
    if table.parting_of(person.player_id) is Parting.REMOVED:
        raise RefusedError(Refusal.REMOVED)
    return table._replace(partings=tuple(p for p in table.partings if p[0] != person.player_id))


def with_parting(table: TableState, player_id: int, how: Parting) -> TableState:
    alike = [each for each in table.partings if each[1] is how] + [(player_id, how)]
    others = [each for each in table.partings if each[1] is not how]
    return table._replace(partings=(*others, *alike[-MOST_PARTINGS:]))


def with_host(table: TableState) -> TableState:
    """A table that was opened by someone who had to make way has none until a person sits."""
    people = table.people()
    return table if table.host_seat in people else table._replace(host_seat=people[0])


def change_seat(table: TableState, player_id: int | None, seat: int, version: int) -> TableState:
    """Swap with an empty seat or a bot, or as the host with anyone, as they sat at `version`.

    The deadline stays, so that nobody can hold a listed table up by moving about.
    """
    own = require_seat(table, player_id)
    if seat == own:
        return table
    _require_seating(table)
    if table.rated:
        raise RefusedError(Refusal.STARTED)
    if own != table.host_seat and not is_open(table.seats[seat]):
        raise RefusedError(Refusal.SEAT_TAKEN)
    if version != table.version:
        raise RefusedError(Refusal.SEATS_CHANGED)
    return _swap(table, own, seat)


def is_open(occupant: Occupant | None) -> bool:
    """Whether anyone at the table may move to this occupant's seat."""
    return occupant is None or bool(occupant.bot)


def stand_up(
    table: TableState, seat: int, moment: Moment, how: Parting = Parting.LEFT
) -> TableState:
    """The seat goes to whoever is first in line."""
    if (occupant := table.seats[seat]) and occupant.player_id:
        table = with_parting(table, occupant.player_id, how)
    table = table.with_occupant(seat, None)
    people = table.people()
    for first in table.latecomers[:1]:
        table = table.with_occupant(seat, first).without_latecomer(first.player_id)
        people.append(seat)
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


def free_seat(
    table: TableState, player_id: int | None, seat: int, moment: Moment, meant: int | None = None
) -> TableState:
    """`meant` is the id of the player whom the host saw there, or 0 for a bot."""
    _require_host(table, player_id)
    occupant = table.seats[seat]
    if occupant is None or meant not in (None, occupant.player_id or 0):
        return table
    if occupant.reserved and table.policy.friends:
        # A friend who has not come yet is still welcome.
        return stand_up(table, seat, moment, Parting.ABSENT)
    return stand_up(
        table, seat, moment, Parting.LEFT if seat == table.host_seat else Parting.REMOVED
    )


def readmit(table: TableState, player_id: int | None) -> TableState:
    """Let those who were removed sit down again."""
    _require_host(table, player_id)
    kept = tuple(each for each in table.partings if each[1] is not Parting.REMOVED)
    return table if kept == table.partings else table._replace(partings=kept)


def go_on_without(
    table: TableState, gone: Collection[int], here: Collection[int], moment: Moment
) -> TableState:
    """Hosting passes from a seat that is `gone`. Friends keep their seats, and strangers do not."""
    present = [seat for seat in table.people() if seat in here]
    if table.stage is not Stage.SEATING or not present:
        return table
    if table.host_seat in gone:
        table = table._replace(host_seat=present[0])
    return _without_strangers(table, gone, moment)


def start(
    table: TableState,
    player_id: int | None,
    moment: Moment,
    absent: Collection[int] = (),
    at_hand: Collection[int] = (),
) -> TableState:
    """The latecomers whose ids are `at_hand` get seats before bots do.

    In a room anyone who sits may start, since its host is only whoever tapped first.
    """
    _require_seating(table)
    if require_seat(table, player_id) != table.host_seat and not table.room_id:
        raise RefusedError(Refusal.NOT_HOST)
    unfilled = [seat for seat in range(len(table.seats)) if seat not in table.people()]
    unfilled.sort(key=lambda seat: seat in _bots(table))
    ready = [each for each in table.latecomers if each.player_id in at_hand]
    for seat, person in zip(unfilled, ready, strict=False):
        table = table.with_occupant(seat, person).without_latecomer(person.player_id)
    others = [seat for seat in absent if seat != table.host_seat]
    return _fill_and_start(_without_strangers(table, others, moment), moment)


def stop_waiting(table: TableState, moment: Moment, absent: Collection[int] = ()) -> TableState:
    """Strangers are not kept waiting for a host who has wandered off. Other tables expire."""
    if not _starts_by_itself(table):
        return close(table)
    table = _without_strangers(table, absent, moment)
    return _fill_and_start(table, moment) if _starts_by_itself(table) else table


def _without_strangers(table: TableState, absent: Collection[int], moment: Moment) -> TableState:
    """A public match would count them as leavers, and keep the others waiting for their clocks."""
    for seat in table.people() if table.kind is Kind.LISTED else ():
        if seat in absent:
            table = stand_up(table, seat, moment, Parting.ABSENT)
    return table


def _fill_and_start(table: TableState, moment: Moment) -> TableState:
    for seat, occupant in enumerate(table.seats):
        if occupant is None or occupant.reserved:
            table = table.with_occupant(seat, _bot(table))
    return ask_for_nonces(table, moment, pages_open=True)


def whole_wait(table: TableState) -> float:
    if _starts_by_itself(table):
        return pace.FULL_LISTED_WAIT if _everyone_has_come(table) else pace.LISTED_WAIT
    return pace.LISTED_LIFETIME if table.kind is Kind.LISTED else pace.UNSTARTED_LIFETIME


def close(table: TableState) -> TableState:
    return table._replace(stage=Stage.CLOSED, deadline=None, on_break=False, suspended_at=None)


def rematch_seats(table: TableState, asker: int) -> tuple[Occupant | None, ...]:
    """The same seats, kept for everyone who stayed to the end."""
    return tuple(
        occupant._replace(reserved=seat != asker and not occupant.bot, rating=None)
        if occupant and not occupant.left and (occupant.bot or occupant.player_id)
        else None
        for seat, occupant in enumerate(table.seats)
    )


def _bots(table: TableState) -> list[int]:
    return [seat for seat, each in enumerate(table.seats) if each and each.bot]


def _first_choice(table: TableState, among: Collection[int]) -> int:
    """The host's partner's seat, or else that of anyone's partner, or else the first."""
    sides = [table.ruleset.side_of(seat) for seat in (table.host_seat, *table.people())]
    preferred = (*chain(*sides), *range(len(table.seats)))
    return next(seat for seat in preferred if seat in among)


def _swap(table: TableState, one: int, other: int) -> TableState:
    seats, host = table.seats, table.host_seat
    table = table.with_occupant(one, seats[other]).with_occupant(other, seats[one])
    return table._replace(host_seat={one: other, other: one}.get(host, host))


def _bot(table: TableState, level: str = "") -> Occupant:
    return Occupant(bot=level or table.bot_level or DEFAULT_LEVEL)


def _everyone_has_come(table: TableState) -> bool:
    return all(occupant and not occupant.reserved for occupant in table.seats)


def _keep_open(table: TableState, moment: Moment) -> TableState:
    return table._replace(deadline=moment.now + whole_wait(table))


def _starts_by_itself(table: TableState) -> bool:
    return table.kind is Kind.LISTED and len(table.people()) > 1


def _require_seating(table: TableState) -> None:
    if table.stage is not Stage.SEATING:
        raise RefusedError(Refusal.STARTED)


def _require_host(table: TableState, player_id: int | None) -> None:
    _require_seating(table)
    if require_seat(table, player_id) != table.host_seat:
        raise RefusedError(Refusal.NOT_HOST)
