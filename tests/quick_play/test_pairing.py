"""The server's choice of partners."""

from collections import Counter
from random import Random

import pytest

from tables.quick_play import services
from tables.quick_play.models import Ticket
from tables.quick_play.pairing import draw_seats
from tables.quick_play.queries.leaving import broken_partnerships
from tables.rules.ruleset import ESLI, GOMMELI, RULESETS
from tables.steps.refusals import RefusedError
from tables.store import live, play, seating
from tests.ratings.rated import member, quick_table
from tests.store.rows import played


def partners_of_the_first(ratings, apart=(), draws=300):
    rng = Random(0)
    orders = [draw_seats(ESLI, ratings, rng, apart) for _ in range(draws)]
    return Counter(order[order.index(0) - 2] for order in orders)


def test_equals_get_every_partner():
    assert min(partners_of_the_first([1500, 1510, 1490, 1500])[each] for each in (1, 2, 3)) > 75


def test_the_two_strongest_are_kept_apart():
    assert partners_of_the_first([1800, 1750, 1400, 1300]).keys() == {2, 3}


def test_no_ratings_make_a_partner_likelier_than_not():
    rng = Random(1)
    for _ in range(15):
        ratings = [rng.choice([1200, 1500, 1520, 1800]) for _ in range(4)]
        assert max(partners_of_the_first(ratings, draws=200).values()) < 125


def test_a_broken_partnership_is_avoided_unless_every_one_is():
    assert partners_of_the_first([1500] * 4, [frozenset((2, 3))]).keys() == {2, 3}
    assert len(partners_of_the_first([1500] * 4, [frozenset((0, n)) for n in (1, 2, 3)])) == 3


def test_lone_players_sit_in_any_order_whatever_their_ratings():
    rng = Random(0)
    assert len({draw_seats(GOMMELI, [1200, 1500, 1900], rng) for _ in range(100)}) == 6


def seated_from_the_queue(players, ruleset):
    Ticket.objects.all().delete()
    for player in players:
        services.join(player, ruleset)
    services.seat_those_ready()
    [table_id] = {*Ticket.objects.values_list("table_id", flat=True)}
    return live.load(table_id)


@pytest.mark.django_db
@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_a_full_party_gets_a_rated_table_at_which_nobody_can_move(ruleset):
    players = [member(f"p{number}") for number in range(ruleset.seats)]
    table = seated_from_the_queue(players, ruleset)
    assert (table.rated, table.ruleset, len(table.people())) == (True, ruleset, ruleset.seats)
    with pytest.raises(RefusedError, match="STARTED"):
        seating.change_seat(table, table.seats[table.host_seat].player_id, 1, table.version)


@pytest.mark.django_db
def test_someone_who_left_a_partner_does_not_get_them_again():
    players = [member(f"p{number}") for number in range(4)]
    ids = [player.pk for player in players]
    played(play.leave(quick_table(*players, ruleset=ESLI), ids[2]))
    assert broken_partnerships(ESLI, ids) == {frozenset((ids[0], ids[2]))}
    tickets = [Ticket(player=player, rating=1500) for player in players]
    for _ in range(30):
        seats = [each.player_id for each in services._drawn_seats(ESLI, tickets)]
        assert seats[seats.index(ids[0]) - 2] != ids[2]
