"""Who plays in the match that follows a finished one."""

from collections.abc import Iterable
from typing import NamedTuple

from tables.state import Occupant, TableState
from tables.steps.seating import MOST_LATECOMERS, rematch_seats
from tables.steps.takeovers import has_seen_a_hand


class Lineup(NamedTuple):
    # Each person's is kept until they accept it, but for the asker's.
    seats: tuple[Occupant | None, ...]
    latecomers: tuple[Occupant, ...] = ()
    host_seat: int = 0


def next_lineup(
    finished: TableState, asker: Occupant, size: int, others: Iterable[Occupant] = ()
) -> Lineup:
    """Those who have waited come first, then the players from first place to last, then bots.

    `others` have waited elsewhere than at this table. Whoever plays on keeps their seat.
    Leaving a match is no way to the front: a leaver who asks comes after those who finished it.
    """
    before = rematch_seats(finished, asker=-1)
    stayers = [each for seat in _best_first(finished) if (each := before[seat]) and not each.bot]
    fresh = [
        each
        for each in (*finished.latecomers, *others, asker)
        if not has_seen_a_hand(finished, each.player_id)
    ]
    in_order: dict[int | None, Occupant] = {}
    for person in (*fresh, *stayers, *finished.latecomers, asker):
        in_order.setdefault(person.player_id, person)
    queue = list(in_order.values())
    playing, waiting = queue[:size], queue[size:]

    seats = [each if each and (each.bot or each in playing) else None for each in before]
    if len(seats) != size:
        seats = [None] * size
    for person in (each for each in playing if each not in seats):
        bots = [seat for seat, each in enumerate(seats) if each and each.bot]
        seats[seats.index(None) if None in seats else bots[0]] = person

    people = {each.player_id: seat for seat, each in enumerate(seats) if each and not each.bot}
    return Lineup(
        tuple(
            each._replace(reserved=each.player_id != asker.player_id)
            if each and not each.bot
            else each
            for each in seats
        ),
        tuple(each._replace(reserved=False) for each in waiting[:MOST_LATECOMERS]),
        people.get(asker.player_id, min(people.values())),
    )


def _best_first(finished: TableState) -> list[int]:
    """Between partners, or on equal points, whoever took more tricks."""
    seats, match = range(len(finished.seats)), finished.match
    if match is None:
        return list(seats)
    taken = [sum(result.tricks[seat] for result in match.results) for seat in seats]
    return sorted(seats, key=lambda seat: (match.places[seat], -taken[seat]))
