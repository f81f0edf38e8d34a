from datetime import timedelta

import pytest
from django.db import OperationalError
from django.db.models import F

from tables.board.scene import Scene
from tables.kinds import Kind
from tables.models import Seat
from tables.quick_play.queries.leaving import minutes_for_leaving, quick_play_wait
from tables.ratings.models import Rating
from tables.ratings.skill import Skill, bot_skill, rate
from tables.rules.match import places_of
from tables.state import Stage
from tables.steps.refusals import RefusedError
from tables.store import live, play
from tables.store.clock import this_moment
from tests.ratings.rated import member, quick_table, rated_at
from tests.store.rows import hurried, played
from tests.store.test_writes import race

pytestmark = pytest.mark.django_db


def four():
    return [member(name) for name in "abcd"]


def ends_now(table):
    seat = table.to_act
    return seat is not None and table.match.apply(table.match.deal.legal()[0]).winner is not None


def last_move(table):
    return play.move(
        table, table.seats[table.to_act].player_id, table.match.deal.legal()[0], table.version
    )


def panel(table, player):
    return Scene(table).fragments(player and player.pk, "en", this_moment()).contents["next"]


def test_people_are_rated_from_their_places_at_that_game_alone():
    veteran, newcomer = rated_at(member("a"), 1700, "ihaleli"), rated_at(member("b"), 1900)
    table = played(quick_table(veteran, newcomer))
    before = [Skill(1700, 40), Skill(), *[bot_skill("steady", "ihaleli")] * 2]
    after = rate(before, places_of(table.match.totals))
    rows = Rating.objects.filter(variant="ihaleli").order_by("player")
    assert list(rows.values_list("mu", "sigma")) == list(after[:2])
    assert Rating.objects.get(variant="classic").shown == 1900
    assert list(Seat.objects.order_by("number").values_list("rating_before", "rating_after")) == [
        *[(1700, after[0].shown), (1500, after[1].shown)],
        *[(None, None)] * 2,
    ]


def test_an_unrated_match_has_results_and_no_ratings():
    player = member("a")
    table = played(quick_table(player, kind=Kind.PRIVATE, rated=False))
    seat = Seat.objects.get(player=player)
    assert seat.total == table.match.totals[0]
    assert seat.tricks == sum(result.tricks[0] for result in table.match.results)
    assert not Rating.objects.exists()
    assert "data-rating" not in panel(table, player)
    assert "data-rematch" in panel(table, player)
    assert f"/m/{table.code}/" in panel(table, player)


@pytest.mark.django_db(transaction=True)
def test_taps_racing_timers_for_the_last_move_rate_the_match_once():
    table = played(quick_table(*four()), until=ends_now)
    race(*[lambda: last_move(table), lambda: hurried(table)] * 2)
    with pytest.raises(RefusedError):
        last_move(table)
    assert list(Rating.objects.values_list("matches", flat=True)) == [1] * 4


@pytest.mark.django_db(transaction=True)
def test_two_matches_that_end_together_both_count():
    players = four()
    one, other = (played(quick_table(*row), until=ends_now) for row in (players, players[::-1]))
    race(lambda: last_move(one), lambda: last_move(other))
    assert list(Rating.objects.values_list("matches", flat=True)) == [2] * 4


def test_an_ending_that_fails_leaves_nothing_and_its_retry_rates_once(monkeypatch):
    def lose_the_database(*_):
        raise OperationalError

    table = played(quick_table(*four()), until=ends_now)
    with monkeypatch.context() as patch:
        patch.setattr(Seat.objects, "bulk_update", lose_the_database)
        with pytest.raises(OperationalError):
            last_move(table)
    assert live.load(table.id).stage is Stage.PLAYING
    assert not Rating.objects.exists()
    last_move(table)
    assert list(Rating.objects.values_list("matches", flat=True)) == [1] * 4


def test_a_winner_who_left_is_rated_last_and_told_so_but_keeps_the_score_sheet():
    players = four()
    table = played(quick_table(*players), until=ends_now)
    winner = players[table.match.apply(table.match.deal.legal()[0]).winner]
    table = played(play.leave(table, winner.pk))
    seat = Seat.objects.get(player=winner)
    assert (seat.place, seat.leaver, seat.rating_after) == (1, True, 1377)
    assert 'data-rating="1377"' in panel(table, winner)
    assert "data-leaver" in panel(table, winner)


def test_someone_who_never_moves_is_a_leaver():
    table = quick_table(member("a"))
    while table.deadline:
        table = hurried(table)
    assert list(Seat.objects.filter(leaver=True).values_list("number", flat=True)) == [0]


def test_a_player_deleted_in_mid_match_does_not_stop_the_others_ratings():
    players = four()
    table = played(quick_table(*players), until=ends_now)
    players[table.to_act - 1].delete()
    assert last_move(table).stage is Stage.OVER
    assert Rating.objects.count() == 3


def test_every_process_shows_each_player_their_own_new_rating():
    players = four()
    elsewhere = played(quick_table(*players), until=ends_now)
    for table in (last_move(elsewhere), live.reload(elsewhere), live.load(elsewhere.id)):
        for player in players:
            shown, html = player.ratings.get().shown, panel(table, player)
            assert f'data-rating="{shown}"' in html
            assert f">{shown - 1500:+}<" in html
            assert "Play again" in html
            assert "data-rematch" not in html
        assert "data-rating" not in panel(table, None)


def test_leaving_costs_the_wait_that_the_table_warned_of():
    player = member("a")
    for minutes in (0, 10, 20):
        table = quick_table(player)
        assert minutes_for_leaving(table, player.pk) == minutes
        table = play.leave(table, player.pk)
        assert round(quick_play_wait(player) / 60) == minutes
        played(table)
        assert round(quick_play_wait(player) / 60) == minutes
    Seat.objects.update(left_at=F("left_at") - timedelta(minutes=20))
    assert quick_play_wait(player) == 0


@pytest.mark.parametrize(
    ("kind", "people", "counts"),
    [(Kind.PRIVATE, 2, False), (Kind.LISTED, 1, False), (Kind.LISTED, 2, True)],
)
def test_only_leaving_strangers_earns_a_wait(kind, people, counts):
    players = four()[:people]
    for _ in range(2):
        table = quick_table(*players, kind=kind, rated=False)
        assert (minutes_for_leaving(table, players[0].pk) is not None) is counts
        play.leave(table, players[0].pk)
    assert (quick_play_wait(players[0]) > 0) is counts
