import threading
from datetime import timedelta

import pytest
from django.db import connection
from django.db.models import F
from django.utils import timezone

from accounts.models import Player, User
from tables.models import Table
from tables.quick_play import services
from tables.quick_play.models import Ticket
from tables.ratings.models import Rating
from tables.rules.ruleset import CLASSIC, IHALELI
from tables.steps.refusals import RefusedError
from tables.steps.seating import close
from tables.store import live, play, seating
from tables.store.writes import change
from tests.store.rows import new_players

pytestmark = pytest.mark.django_db


def members(count):
    return [
        Player.objects.create(name=f"Member {n}", user=User.objects.create(username=f"member{n}"))
        for n in range(count)
    ]


def queued_for_ten_seconds(players):
    for player in players:
        services.join(player, CLASSIC)
    Ticket.objects.update(joined_at=F("joined_at") - 10)


def table_of(player):
    return live.load(live.tables_of(player).get().pk)


def at_once(*actions):
    """Returns the refusals."""
    start, errors = threading.Barrier(len(actions)), []

    def run(action):
        start.wait()
        try:
            action()
        except Exception as error:
            errors.append(error)
        finally:
            connection.close()

    threads = [threading.Thread(target=run, args=[action]) for action in actions]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert all(isinstance(error, RefusedError) for error in errors), errors
    return errors


def test_members_get_a_rated_table_and_guests_an_unrated_one_with_steady_bots():
    people, guests = members(2), new_players(3)
    queued_for_ten_seconds(people + guests)
    services.seat_those_ready()

    for group, rated in ((people, True), (guests, False)):
        table = table_of(group[0])
        assert (table.kind, table.rated) == ("quick", rated)
        assert {each.player_id for each in table.seats if not each.bot} == {p.pk for p in group}
        assert {each.bot for each in table.seats} == {"", "steady"}


def test_a_ticket_carries_the_rating_in_its_own_game():
    [player] = members(1)
    Rating.objects.create(player=player, variant="ihaleli", mu=1, sigma=1, shown=1777)
    services.join(player, IHALELI)
    assert Ticket.objects.get().rating == 1777
    services.join(player, CLASSIC)
    assert Ticket.objects.get().rating == 1500


def test_start_now_seats_only_the_player_who_asks_in_a_seat_of_the_servers_choice():
    eager, patient = members(2)
    seats = set()
    for _ in range(12):
        queued_for_ten_seconds([eager, patient])
        services.start_now(eager)
        table = table_of(eager)
        assert len(table.people()) == 1
        seats.add(table.seat_of(eager.pk))
        change(table, close)
    assert len(seats) > 1
    assert Ticket.objects.get(player=patient).table is None


def test_leaving_a_rated_match_does_not_free_a_player_for_a_second_until_it_ends():
    [player] = members(1)
    services.join(player, CLASSIC)
    services.start_now(player)
    first = play.leave(table_of(player), player.pk)
    services.give_up(player)
    services.join(player, IHALELI)
    services.start_now(player)
    assert Table.objects.count() == 1

    change(first, close)
    services.join(player, IHALELI)
    services.start_now(player)
    assert table_of(player).ruleset is IHALELI


def test_a_pair_meets_three_times_a_day_and_again_the_next_day():
    pair = members(2)

    def meet():
        queued_for_ten_seconds(pair)
        services.seat_those_ready()
        tables = {table_of(player) for player in pair}
        for table in tables:
            change(table, close)
        return len(tables) == 1

    assert [meet() for _ in range(4)] == [True, True, True, False]
    Table.objects.update(created_at=timezone.now() - timedelta(hours=25))
    assert meet()


def test_nobody_is_seated_whose_page_is_closed_or_who_is_banned():
    gone, banned = players = new_players(2)
    queued_for_ten_seconds(players)
    Ticket.objects.filter(player=gone).update(seen_at=F("seen_at") - 5)
    Player.objects.filter(pk=banned.pk).update(banned_at=timezone.now())
    services.seat_those_ready()
    assert not Table.objects.exists()

    services.keep_places([gone.pk])
    services.seat_those_ready()
    assert table_of(gone).people()


@pytest.mark.django_db(transaction=True)
def test_matchmakers_and_taps_that_race_seat_everyone_once():
    players = members(6)
    queued_for_ten_seconds(players)
    at_once(
        services.seat_those_ready,
        services.seat_those_ready,
        lambda: services.start_now(players[0]),
        lambda: services.start_now(players[0]),
        lambda: services.join(players[1], CLASSIC),
    )
    queued_for_ten_seconds(players)
    services.seat_those_ready()
    assert [live.tables_of(player).count() for player in players] == [1] * 6


@pytest.mark.django_db(transaction=True)
def test_of_those_who_race_for_a_listed_tables_last_seat_one_gets_it():
    host, second, third, *racers = new_players(7)
    table = seating.open_private(host, CLASSIC, 101, relaxed=False, listed=True)
    table = seating.sit(seating.sit(table, second), third)
    refusals = at_once(*[lambda racer=racer: seating.sit(table, racer) for racer in racers])
    assert [error.refusal.name for error in refusals] == ["FULL"] * 3
    assert sum(live.tables_of(racer).count() for racer in racers) == 1
