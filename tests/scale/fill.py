"""Fills an empty database with a site's worth of finished matches, in bulk.

Each table has one real match's state and invented results, which is all that a list reads.
"""

import random
from datetime import timedelta
from typing import NamedTuple

from django.contrib.admin.models import CHANGE, LogEntry
from django.core.management.color import no_style
from django.db import connection, transaction
from django.utils import timezone

from accounts.models import Player, User
from accounts.names import name_key, spelling_key
from tables import storage
from tables.models import Seat, Table
from tables.ratings.models import Rating
from tables.reports.models import Report
from tables.rules.match import places_of
from tables.rules.ruleset import IHALELI, RULESETS
from tests.steps.states import advanced, dealt

# Both are signed up. The regular's share of the matches is the same at every size, so their own
# history grows with the site. An ordinary player's stays as it is.
REGULAR, ORDINARY = 1, 2
REGULARS_SHARE = 0.02
# Kind, whether rated, and how many people sit there.
_TABLES = [("quick", True, 4)] * 3 + [("quick", True, 2), ("quick", False, 2), ("listed", False, 3)]
_TABLES += [("private", False, 3), ("private", False, 2), ("solo", False, 1), ("solo", False, 1)]


class Size(NamedTuple):
    matches: int
    players: int

    @property
    def members(self):
        return self.players * 7 // 10


def fill(size):
    rng, now = random.Random(0), timezone.now()
    with transaction.atomic():
        _add_players(size, rng, now)
        _add_matches(size, rng, now)
        _add_running_tables(size, rng, now)
        _add_reports(size, rng, now)
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), [User, Player, Table]):
            cursor.execute(statement)


def _add_players(size, rng, now):
    members = range(1, size.members + 1)
    User.objects.bulk_create(User(pk=pk, username=f"Player {pk}", password="!") for pk in members)
    Player.objects.bulk_create(
        Player(
            pk=pk,
            user_id=pk if pk in members else None,
            name=f"Player {pk}",
            name_key=name_key(f"Player {pk}"),
            spelling_key=spelling_key(f"Player {pk}"),
            created_at=now - timedelta(days=365 * (1 - pk / size.players)),
            last_seen_at=now - timedelta(days=rng.uniform(0, 60) * (1 - pk / size.players)),
            banned_at=now if pk % 100 == 0 else None,
        )
        for pk in range(1, size.players + 1)
    )
    Rating.objects.bulk_create(
        Rating(
            player_id=pk,
            variant=variant,
            mu=(mu := 1500 if pk in (REGULAR, ORDINARY) else rng.gauss(1500, 150)),
            sigma=60,
            shown=round(mu),
            provisional=pk % 4 == 0,
            matches=20,
        )
        for pk in members
        for variant in RULESETS
    )


def _add_matches(size, rng, now):
    state = storage.dump(advanced(dealt(IHALELI), lambda table: table.deadline is None))
    tables, seats = [], []
    for pk in range(1, size.matches + 1):
        kind, rated, people = rng.choice(_TABLES)
        ended = now - timedelta(days=365 * (1 - pk / size.matches))
        ended = connection.ops.adapt_datetimefield_value(ended)
        players = rng.sample(range(ORDINARY, 1 + (size.members if rated else size.players)), people)
        if rng.random() < REGULARS_SHARE:
            players[0] = REGULAR
        game = rng.choice(list(RULESETS.values()))
        tables.append((pk, f"m{pk:011}", kind, game.key, rated, ended, ended))
        totals = [rng.randint(-100, 200) for _ in game.sides] * game.seats_per_side
        for number, place in enumerate(places_of(totals, game.seats_per_side)):
            who = (players[number], "") if number < people else (None, "steady")
            before = rng.randint(1400, 1600)
            ratings = (before, before + 20 - 8 * place) if rated and who[0] else (None, None)
            seats.append((pk, number, *who, ended, totals[number], place, *ratings))
    table = Table(length=8, seed="0" * 64, stage="over", state=state)
    _insert(table, "id code kind variant rated created_at finished_at", tables)
    seat = Seat(deals=8, tricks=26, bids=3, bids_made=2)
    columns = "table_id number player_id bot finished_at total place rating_before rating_after"
    _insert(seat, columns, seats)


def _add_running_tables(size, rng, now):
    """One to every hundred finished matches."""
    ids = range(size.matches + 1, size.matches + 1 + size.matches // 100)
    state, deadline = storage.dump(dealt(IHALELI)), now.timestamp() + 3600
    table = Table(variant="ihaleli", length=8, stage="playing", state=state, deadline=deadline)
    # In turn, so that even a small site has every kind: an empty list saves a query.
    kinds = {pk: _TABLES[pk % len(_TABLES)][0] for pk in ids}
    _insert(table, "id code kind", [(pk, f"m{pk:011}", kind) for pk, kind in kinds.items()])
    seats = [
        (pk, number, player)
        for pk in ids
        for number, player in enumerate(rng.sample(range(ORDINARY + 1, size.players), 4))
    ]
    _insert(Seat(), "table_id number player_id", seats)


def _insert(pattern, columns, rows):
    """Rows like `pattern` but for these columns. `bulk_create` is several times slower."""
    meta, varying = pattern._meta, columns.split()
    rest = [f for f in meta.concrete_fields if f.column not in varying and not f.primary_key]
    same = tuple(f.get_db_prep_save(getattr(pattern, f.attname), connection) for f in rest)
    names = [connection.ops.quote_name(name) for name in (*varying, *(f.column for f in rest))]
    into = f"{meta.db_table} ({', '.join(names)})"
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with cursor.copy(f"COPY {into} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row + same)
        else:
            statement = f"INSERT INTO {into} VALUES ({', '.join(['%s'] * len(names))})"
            cursor.executemany(statement, (row + same for row in rows))


def _add_reports(size, rng, now):
    """One report and one admin's action to every fifty matches."""
    reports = Report.objects.bulk_create(
        Report(
            reporter_id=rng.randint(1, size.players),
            player_id=(reported := rng.randint(1, size.players)),
            table_id=table_id,
            reason=rng.choice(["name", "conduct"]),
            name_then=f"Player {reported}",
            handled_at=now if rng.random() < 0.7 else None,
        )
        for table_id in range(1, size.matches + 1, 50)
    )
    LogEntry.objects.bulk_create(
        LogEntry(user_id=REGULAR, object_repr=report.name_then, action_flag=CHANGE)
        for report in reports
    )
