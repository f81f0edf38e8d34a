"""Quick play: joining the queue, and being seated from it.

Every process matches every ticket. A ticket is claimed in the transaction that opens its table, so
nobody is seated twice.
"""

import secrets
import time
from collections.abc import Collection

from django.db import IntegrityError, transaction

from accounts.models import Player
from tables.bots.levels import DEFAULT_LEVEL
from tables.kinds import Kind
from tables.quick_play import matchmaking
from tables.quick_play.models import Ticket
from tables.quick_play.pairing import draw_seats
from tables.quick_play.queries import leaving, standing
from tables.ratings.queries.seats import bot_rating, rating_to_sit_with
from tables.rules.ruleset import RULESETS, Ruleset
from tables.state import LIVE_STAGES, Occupant
from tables.store import live, seating

# Someone who comes back after this long has to join again.
FORGOTTEN_AFTER = 60


def join(player: Player, ruleset: Ruleset) -> None:
    """Queue for this game, unless the player's last quick match is still being played."""
    now, rated = time.time(), not player.is_guest
    held = Ticket.objects.filter(player=player).select_related("table").first()
    if held:
        if held.table and held.table.stage in LIVE_STAGES and held.table.deadline is not None:
            return
        # Not if it has been seated since it was read.
        Ticket.objects.filter(pk=held.pk, table=held.table).delete()
    rating = rating_to_sit_with(player.pk, ruleset.key)
    try:
        with transaction.atomic():
            Ticket.objects.create(
                player=player,
                variant=ruleset.key,
                rated=rated,
                rating=rating,
                joined_at=now,
                seen_at=now,
            )
    except IntegrityError:
        return  # Another tab was first, or the old ticket has just been seated.


def give_up(player: Player) -> None:
    Ticket.objects.filter(player=player, table=None).delete()


def keep_places(player_ids: Collection[int]) -> dict[int, standing.Standing]:
    """Note that these players' pages are still open, and say how each stands."""
    now = time.time()
    waiting = Ticket.objects.filter(table=None)
    waiting.filter(seen_at__lt=now - FORGOTTEN_AFTER).delete()
    with transaction.atomic():
        # A locked ticket is being seated, and waiting for it could deadlock with the matchmaker.
        searching = waiting.filter(joined_at__gte=now - matchmaking.LONGEST_WAIT)
        present = searching.filter(player_id__in=player_ids).select_for_update(skip_locked=True)
        Ticket.objects.filter(pk__in=present.values("pk")).update(seen_at=now)
    return standing.standings(player_ids, now)


def keep_waiting(player: Player) -> None:
    """Do not start until more people are waiting than now, or the table is full."""
    if place := keep_places([player.pk]).get(player.pk):
        wanted = min(place.waiting + 1, RULESETS[place.variant].seats)
        Ticket.objects.filter(player=player, table=None).update(people_wanted=wanted)


def start_now(player: Player) -> None:
    """Seat this player alone, so that the button cannot be used to pick opponents."""
    _seat(list(Ticket.objects.filter(player=player).values_list("pk", flat=True)))


def seat_those_ready() -> None:
    now = time.time()
    if not (seekers := standing.seekers(now)):
        return
    meetings = standing.meetings_today([each.player_id for each in seekers if each.rated])
    for party in matchmaking.parties(seekers, meetings, now):
        _seat([seeker.ticket_id for seeker in party], len(party))


@transaction.atomic
def _seat(ticket_ids: list[int], people: int | None = None) -> None:
    """With `people`, nothing happens if one of them has just asked to wait for more than that."""
    unclaimed = Ticket.objects.filter(pk__in=ticket_ids, table=None)
    tickets = list(unclaimed.select_for_update(of=["self"]).select_related("player").order_by("pk"))
    if not tickets or len(tickets) < len(ticket_ids):
        return
    if people and any(ticket.people_wanted > people for ticket in tickets):
        return
    ruleset = RULESETS[tickets[0].variant]
    seats = _drawn_seats(ruleset, tickets)
    table = seating.open_table(
        Kind.QUICK, ruleset, ruleset.default_length, seats, rated=tickets[0].rated
    )
    unclaimed.update(table_id=table.id)


def _drawn_seats(ruleset: Ruleset, tickets: list[Ticket]) -> tuple[Occupant, ...]:
    bots, ids = ruleset.seats - len(tickets), [ticket.player_id for ticket in tickets]
    party = [live.as_occupant(ticket.player) for ticket in tickets]
    party += [Occupant(bot=DEFAULT_LEVEL)] * bots
    ratings = [ticket.rating for ticket in tickets]
    ratings += [bot_rating(DEFAULT_LEVEL, ruleset.key)] * bots
    apart = [frozenset(map(ids.index, pair)) for pair in leaving.broken_partnerships(ruleset, ids)]
    return tuple(party[at] for at in draw_seats(ruleset, ratings, secrets.SystemRandom(), apart))
