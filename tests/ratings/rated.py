"""Signed-up players, their rated tables and their ratings."""

from accounts.models import Player, User
from tables.kinds import Kind
from tables.ratings.models import Rating
from tables.rules.ruleset import IHALELI
from tables.state import Occupant
from tables.store import live, seating
from tests.store.rows import hurried


def member(name, **fields):
    return Player.objects.create(name=name, user=User.objects.create(username=name), **fields)


def quick_table(*players, ruleset=IHALELI, kind=Kind.QUICK, rated=True):
    """A short match at its first bid, with these players from seat 0 and then bots."""
    bots = [Occupant(bot="steady")] * (ruleset.seats - len(players))
    seats = [*map(seating.as_occupant, players), *bots]
    return hurried(live.load(seating.open_table(kind, ruleset, 1, tuple(seats), rated=rated).id))


def rated_at(player, shown, variant="classic", provisional=False):
    sigma = 120 if provisional else 40
    Rating.objects.create(
        player=player, variant=variant, mu=shown, sigma=sigma, shown=shown, provisional=provisional
    )
    return player
