"""A room's score: its latest evening's and all time's, by game and by pair."""

from collections import defaultdict
from collections.abc import Iterable
from datetime import datetime
from itertools import pairwise
from typing import NamedTuple

from django.db.models import Count, Q, QuerySet, Sum
from django.utils import timezone

from accounts.faces import face_of
from tables.models import Table
from tables.rooms.limits import EVENING_GAP
from tables.rooms.models import Member, RoomResult
from tables.rules.ruleset import RULESETS

# Far more than anyone plays without sleep.
MOST_IN_AN_EVENING = 200


class Entrant(NamedTuple):
    # Empty for someone whose account is deleted.
    name: str
    face: str


class Row(NamedTuple):
    rank: int
    # A pair with one entrant had a bot for its other.
    entrants: tuple[Entrant, ...]
    played: int
    won: int
    points: int


class Standings(NamedTuple):
    variant: str
    by_pair: bool
    rows: list[Row]


class Evening(NamedTuple):
    """By when its first and its last match ended."""

    first: datetime
    last: datetime

    @property
    def goes_on(self) -> bool:
        return timezone.now() - self.last < EVENING_GAP


class _Tally(NamedTuple):
    members: tuple[int, ...]
    played: int
    won: int
    points: int


def finished_tables(room_id: int) -> QuerySet[Table]:
    """Newest first."""
    tables = Table.objects.filter(in_room__room_id=room_id, finished_at__isnull=False)
    return tables.order_by("-finished_at")


def latest_evening(room_id: int) -> Evening | None:
    """It goes by the gaps between matches, so neither midnight nor a time zone matters."""
    ends = finished_tables(room_id).values_list("finished_at", flat=True)[:MOST_IN_AN_EVENING]
    times = list(filter(None, ends))
    if not times:
        return None
    gaps = (later for later, earlier in pairwise(times) if later - earlier >= EVENING_GAP)
    return Evening(next(gaps, times[-1]), times[0])


def standings(room_id: int, since: datetime | None = None) -> list[Standings]:
    """The most played game first. Pairs that have changed are also listed person by person."""
    results = RoomResult.objects.filter(match__room_id=room_id)
    if since:
        results = results.filter(match__table__finished_at__gte=since)
    sums = results.values_list("match__table__variant", "member_id", "partner_id").annotate(
        played=Count("pk"), won=Count("pk", filter=Q(place=1)), points=Sum("total")
    )
    games = defaultdict(list)
    for variant, member, partner, *figures in sums.order_by("member_id", "partner_id"):
        games[variant].append(_Tally(tuple(sorted({member, partner or member})), *figures))
    members = Member.objects.filter(room_id=room_id)
    entrants = {
        pk: Entrant(name or "", face_of(player_id, face or ""))
        for pk, player_id, name, face in members.values_list(
            "pk", "player_id", "player__name", "player__chosen_face"
        )
    }
    listed = []
    for variant in sorted(games, key=lambda key: -sum(each.played for each in games[key])):
        sides, pairs = games[variant], RULESETS[variant].seats_per_side > 1
        listed.append(Standings(variant, pairs, _ranked(sides, entrants)))
        people = _ranked(
            [each._replace(members=(pk,)) for each in sides for pk in each.members], entrants
        )
        if len(people) < sum(len(row.entrants) for row in listed[-1].rows):
            listed.append(Standings(variant, False, people))
    return listed


def _ranked(tallies: Iterable[_Tally], entrants: dict[int, Entrant]) -> list[Row]:
    """By wins, and then by points."""
    sums: dict[tuple[int, ...], tuple[int, ...]] = defaultdict(lambda: (0, 0, 0))
    for members, *figures in tallies:
        sums[members] = tuple(map(sum, zip(sums[members], figures, strict=True)))
    rows = [
        Row(
            1 + sum(other[1:] > figures[1:] for other in sums.values()),
            tuple(entrants.get(pk, Entrant("", face_of(None, ""))) for pk in members),
            *figures,
        )
        for members, figures in sums.items()
    ]
    return sorted(rows, key=lambda row: row.rank)
