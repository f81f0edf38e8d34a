"""Who in the quick-play queue sits down with whom."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple, TypeAlias

from tables.rules.cards import SEATS

BOTS_AFTER = 10
# Two friends at one table can trade hands, so they may meet only so often in rated play.
MEETINGS_A_DAY = 3
# Four who are further apart than this wait for nearer ratings, less choosily each second.
CLOSE_RATINGS = 200
WIDENING_A_SECOND = 80

# How often each two players, as a frozenset of their ids, have met.
Meetings: TypeAlias = Counter[frozenset[int]]


class Seeker(NamedTuple):
    ticket_id: int
    player_id: int
    variant: str
    rated: bool
    rating: int
    joined_at: float


def count_meetings(tables: Iterable[Iterable[int]]) -> Meetings:
    return Counter(frozenset(pair) for players in tables for pair in combinations(players, 2))


def parties(queue: Iterable[Seeker], meetings: Meetings, now: float) -> Iterator[list[Seeker]]:
    """The groups to seat now, each around whoever has waited longest. Bots make up the four."""
    waiting = sorted(queue, key=lambda seeker: seeker.joined_at)
    for first in tuple(waiting):
        if first not in waiting:
            continue
        party, waited = _nearest_to(first, waiting, meetings), now - first.joined_at
        ratings = [seeker.rating for seeker in party]
        close = max(ratings) - min(ratings) <= CLOSE_RATINGS + WIDENING_A_SECOND * waited
        if waited >= BOTS_AFTER or (len(party) == SEATS and close):
            waiting = [seeker for seeker in waiting if seeker not in party]
            yield party


def _nearest_to(first: Seeker, waiting: list[Seeker], meetings: Meetings) -> list[Seeker]:
    pool = [each for each in waiting if (each.variant, each.rated) == (first.variant, first.rated)]
    party = [first]
    for seeker in sorted(pool, key=lambda each: abs(each.rating - first.rating)):
        if seeker is not first and all(_may_meet(seeker, other, meetings) for other in party):
            party.append(seeker)
            if len(party) == SEATS:
                break
    return party


def _may_meet(one: Seeker, other: Seeker, meetings: Meetings) -> bool:
    return not one.rated or meetings[frozenset((one.player_id, other.player_id))] < MEETINGS_A_DAY
