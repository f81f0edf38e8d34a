"""Who in the quick-play queue sits down with whom."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple, TypeAlias

from tables.rules.ruleset import CLASSIC, RULESETS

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

    @property
    def seats(self) -> int:
        """Of the table that they seek. During an upgrade, their game may be unknown here."""
        return RULESETS.get(self.variant, CLASSIC).seats


class Company(NamedTuple):
    """Who else is in the queue, as one seeker sees it."""

    # Those who may sit down with the seeker.
    eligible: int = 0
    # Those who may not, by the reason.
    met_too_often: int = 0
    rated_otherwise: int = 0
    other_game: int = 0
    met_each_other: int = 0
    # Whether enough for a table are there, and their ratings hold them back.
    far_apart: bool = False
    # In seconds. Bots come when the first of a party has waited long enough.
    longest_wait: float = 0


def count_meetings(tables: Iterable[Iterable[int]]) -> Meetings:
    return Counter(frozenset(pair) for players in tables for pair in combinations(players, 2))


def parties(queue: Iterable[Seeker], meetings: Meetings, now: float) -> Iterator[list[Seeker]]:
    """The groups to seat now, each around whoever has waited longest. Bots take the other seats."""
    waiting = sorted(queue, key=lambda seeker: seeker.joined_at)
    for first in tuple(waiting):
        if first not in waiting:
            continue
        party, waited = _nearest_to(first, waiting, meetings), now - first.joined_at
        if waited >= BOTS_AFTER or (len(party) == first.seats and _close(party, waited)):
            waiting = [seeker for seeker in waiting if seeker not in party]
            yield party


def company(seeker: Seeker, queue: Iterable[Seeker], meetings: Meetings, now: float) -> Company:
    others = [each for each in queue if each.player_id != seeker.player_id]
    same_game = [each for each in others if each.variant == seeker.variant]
    pool = [each for each in same_game if each.rated == seeker.rated]
    eligible = [each for each in pool if _may_meet(seeker, each, meetings)]
    party = _nearest_to(seeker, eligible, meetings)
    waited = now - min(each.joined_at for each in party)
    left_out = len(eligible) + 1 - len(party) if len(party) < seeker.seats else 0
    return Company(
        eligible=len(eligible) - left_out,
        met_too_often=len(pool) - len(eligible),
        rated_otherwise=len(same_game) - len(pool),
        other_game=len(others) - len(same_game),
        met_each_other=left_out,
        far_apart=len(party) == seeker.seats and not _close(party, waited),
        longest_wait=waited,
    )


def _close(party: list[Seeker], waited: float) -> bool:
    ratings = [seeker.rating for seeker in party]
    return max(ratings) - min(ratings) <= CLOSE_RATINGS + WIDENING_A_SECOND * waited


def _nearest_to(first: Seeker, waiting: list[Seeker], meetings: Meetings) -> list[Seeker]:
    pool = [each for each in waiting if (each.variant, each.rated) == (first.variant, first.rated)]
    party = [first]
    for seeker in sorted(pool, key=lambda each: abs(each.rating - first.rating)):
        if seeker is not first and all(_may_meet(seeker, other, meetings) for other in party):
            party.append(seeker)
            if len(party) == first.seats:
                break
    return party


def _may_meet(one: Seeker, other: Seeker, meetings: Meetings) -> bool:
    return not one.rated or meetings[frozenset((one.player_id, other.player_id))] < MEETINGS_A_DAY
