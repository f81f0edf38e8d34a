"""Who in the quick-play queue sits down with whom."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import combinations
from typing import NamedTuple, TypeAlias

from tables.rules.ruleset import CLASSIC, RULESETS

BOTS_AFTER = 10
# The search ends then, rather than start a match for someone who may have stopped looking.
LONGEST_WAIT = 600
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
    people_wanted: int = 1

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
    # Whether the seeker, or else some of the eligible, will not start with so few people.
    too_few: bool = False
    too_few_for_others: bool = False


def count_meetings(tables: Iterable[Iterable[int]]) -> Meetings:
    return Counter(frozenset(pair) for players in tables for pair in combinations(players, 2))


def parties(queue: Iterable[Seeker], meetings: Meetings, now: float) -> Iterator[list[Seeker]]:
    """The groups to seat now, each around whoever has waited longest. Bots take the other seats."""
    waiting = sorted(queue, key=lambda seeker: seeker.joined_at)
    for first in tuple(waiting):
        if first not in waiting:
            continue
        party = _willing(_nearest_to(first, waiting, meetings))
        if first not in party:
            continue
        full = len(party) == first.seats and _close(party, now - first.joined_at)
        if full or now - _willing_since(party) >= BOTS_AFTER:
            waiting = [seeker for seeker in waiting if seeker not in party]
            yield party


def company(seeker: Seeker, queue: Iterable[Seeker], meetings: Meetings, now: float) -> Company:
    others = [each for each in queue if each.player_id != seeker.player_id]
    same_game = [each for each in others if each.variant == seeker.variant]
    pool = [each for each in same_game if each.rated == seeker.rated]
    eligible = [each for each in pool if _may_meet(seeker, each, meetings)]
    party = _nearest_to(seeker, eligible, meetings)
    waited = now - min(each.joined_at for each in party)
    willing = _willing(party)
    left_out = len(eligible) + 1 - len(party) if len(party) < seeker.seats else 0
    return Company(
        eligible=len(eligible) - left_out,
        met_too_often=len(pool) - len(eligible),
        rated_otherwise=len(same_game) - len(pool),
        other_game=len(others) - len(same_game),
        met_each_other=left_out,
        far_apart=len(party) == seeker.seats and not _close(party, waited),
        longest_wait=now - _willing_since(willing) if seeker in willing else 0,
        too_few=seeker not in willing,
        too_few_for_others=seeker in willing and willing != party,
    )


def _willing(party: list[Seeker]) -> list[Seeker]:
    """Without those who want more people. Each who stays behind may leave too few for another."""
    kept = [seeker for seeker in party if seeker.people_wanted <= len(party)]
    return party if kept == party else _willing(kept)


def _willing_since(party: list[Seeker]) -> float:
    """When the first of them had enough people, so that a newcomer has time to wait for more."""
    arrivals = sorted(seeker.joined_at for seeker in party)
    return min(max(each.joined_at, arrivals[each.people_wanted - 1]) for each in party)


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
