"""Tonight's and all time's score."""

from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from accounts import services as accounts
from accounts.models import User
from tables.friends import services
from tables.models import Table
from tables.rooms.queries.standings import latest_evening, standings
from tables.rooms.services import membership
from tables.rooms.views import room as room_views
from tests.harness.client import PASSWORD
from tests.rooms.people import Friend, begun, friends, play_match, rows
from tests.store.rows import played

pytestmark = pytest.mark.django_db


def test_the_standings_add_up_each_games_podiums():
    people = friends(5)
    room = people[0].open_room()
    tables = [play_match(room, people) for _ in range(3)]
    play_match(room, people, variant="kozmaca", deals=1)
    matches, won, points = Counter(), Counter(), Counter()
    for table in tables:
        for seat, occupant in enumerate(table.seats):
            matches[occupant.name] += 1
            won[occupant.name] += seat == table.match.winner
            points[occupant.name] += table.match.totals[seat]
    assert rows(room) == {(name,): (matches[name], won[name], points[name]) for name in matches}
    ihaleli, kozmaca = standings(room.pk)
    assert (ihaleli.variant, kozmaca.variant, len(ihaleli.rows)) == ("ihaleli", "kozmaca", 5)
    assert ihaleli.rows == sorted(ihaleli.rows, key=lambda row: (-row.won, -row.points))
    assert ihaleli.rows[0].rank == 1


def test_partners_are_ranked_by_pair_and_when_pairs_change_by_person_too():
    a, b, c = people = friends(3)
    room = a.open_room(variant="esli")
    play_match(room, people)
    assert set(rows(room)) == {("Friend 0", "Friend 1"), ("Friend 2",)}
    assert [each.by_pair for each in standings(room.pk)] == [True]

    for order in ([b, a, c], [a, c, b]):
        Table.objects.exclude(finished_at=None).update(
            finished_at=timezone.now() - timedelta(hours=1)
        )
        last = play_match(room, order)
    assert {pair: figures[0] for pair, figures in rows(room).items()} == {
        ("Friend 0", "Friend 1"): 2,
        ("Friend 0", "Friend 2"): 1,
        ("Friend 1",): 1,
        ("Friend 2",): 2,
    }
    assert rows(room)["Friend 0", "Friend 2"][2] == last.match.totals[0]
    _pairs, persons = standings(room.pk)
    assert [row.played for row in persons.rows] == [3, 3, 3]


def test_an_evening_runs_past_midnight_and_ends_with_six_quiet_hours(monkeypatch):
    [me] = friends(1)
    room = me.open_room()
    midnight = datetime(2026, 3, 6, tzinfo=UTC)
    for hours in (-24, -2, 0.5, 4):
        table = play_match(room, [me])
        Table.objects.filter(pk=table.id).update(finished_at=midnight + timedelta(hours=hours))
    evening = latest_evening(room.pk)
    assert rows(room, evening.first)["Friend 0",][0] == 3 and rows(room)["Friend 0",][0] == 4
    for hours, period in ((9.9, "tonight"), (10.1, "last")):
        monkeypatch.setattr(timezone, "now", lambda hours=hours: midnight + timedelta(hours=hours))
        assert f'data-period="{period}"' in Friend().get(f"/r/{room.code}/").text


def test_everything_follows_a_guest_who_signs_up():
    owner, other = friends(2)
    room = owner.open_room()
    play_match(room, [owner, other])
    before = rows(room)["Friend 0",]
    owner.post(
        "/accounts/signup/", {"username": "Ayşe", "password1": PASSWORD, "password2": PASSWORD}
    )
    assert rows(room)["Ayşe",] == before and "new name" in owner.manage(room, "rename", name="Ours")


def test_a_guest_who_signs_in_adds_their_results_and_their_room_to_the_account():
    account = accounts.open_account(User.objects.create_user("Ayşe", password=PASSWORD))
    guest, signed_in, other = Friend("Guest A"), Friend(), Friend("Other")
    signed_in.post("/accounts/login/", {"login": "Ayşe", "password": PASSWORD})
    room = guest.open_room()
    for person in (guest, signed_in):
        play_match(room, [person, other])
    guest.post("/accounts/login/", {"login": "Ayşe", "password": PASSWORD})
    room.refresh_from_db()
    assert {name: row[0] for name, row in rows(room).items()} == {("Ayşe",): 2, ("Other",): 2}
    assert room.owner == account and accounts.personal_data(account)["rooms"][0]["owner"]


def test_deleted_players_stay_as_separate_nameless_rows_and_the_room_passes_on():
    *gone, heir = people = friends(3)
    room = gone[0].open_room()
    play_match(room, people)
    before = [row[2:] for row in standings(room.pk)[0].rows]
    for person in gone:
        accounts.delete_account(person.player)
    room.refresh_from_db()
    assert [row[2:] for row in standings(room.pk)[0].rows] == before and room.owner == heir.player
    page = heir.get(f"/r/{room.code}/").text
    assert "Friend 0" not in page and "Friend 1" not in page and "Anonymous" in page
    assert heir.play(room).people()


@pytest.mark.parametrize("agreed_in_old_browser", [False, True])
def test_results_follow_a_regained_seat_but_the_room_only_on_its_owners_word(agreed_in_old_browser):
    old, host, new = Friend("Owner"), Friend("Host"), Friend()
    room = old.open_room()
    play_match(room, [host, old])
    host.play(room)
    table = begun(old.play(room))
    new.go(f"/t/{table.code}/ask/", player=old.player.pk)
    judge = old if agreed_in_old_browser else host
    played(services.give_seat(table, judge.player.pk, new.player.pk, table.seat_of(old.player.pk)))
    room.refresh_from_db()
    assert [row.played for row in standings(room.pk)[0].rows] == [2, 2] and ("Owner",) in rows(room)
    assert room.owner == (new if agreed_in_old_browser else old).player


def test_every_match_can_be_reached_with_its_replay(monkeypatch):
    [me] = friends(1)
    room = me.open_room()
    codes = [play_match(room, [me]).code for _ in range(3)]
    monkeypatch.setattr(room_views, "PAGE_SIZE", 2)
    first = me.get(f"/r/{room.code}/matches/")
    second = me.get(f"/r/{room.code}/matches/?before={first.context['older']}")
    shown = [[f"/m/{code}/replay/" in page.text for code in codes] for page in (first, second)]
    assert shown == [[False, True, True], [True, False, False]]


def test_the_owner_moves_a_guests_results_to_their_new_browser():
    owner, old, new = friends(3)
    room = owner.open_room()
    play_match(room, [owner, old])
    before = rows(room)["Friend 1",]
    membership.join(room.pk, new.player.pk)
    for source, heir in ((owner, new), (old, old), (old, Friend("Stranger"))):
        fields = {"player": source.player.pk, "heir": heir.player.pk}
        assert "can only move" in owner.manage(room, "combine", **fields)
    fields = {"player": old.player.pk, "heir": new.player.pk}
    assert "Only the room’s owner" in new.manage(room, "combine", **fields)
    assert "have been moved" in owner.manage(room, "combine", **fields)
    assert set(rows(room)) == {("Friend 0",), ("Friend 2",)} and rows(room)["Friend 2",] == before


@pytest.mark.parametrize("variant", ["ihaleli", "esli"])
@pytest.mark.parametrize(("source", "heir"), [(1, 0), (0, 1), (2, 0), (0, 2), (3, 1)])
def test_a_match_in_which_both_had_a_seat_counts_once(variant, source, heir):
    people = friends(4)
    room = people[0].open_room(variant=variant)
    play_match(room, people)
    before = {name: figures for names, figures in rows(room).items() for name in names}
    membership.pass_on(room.pk, people[source].player, people[heir].player, with_ownership=True)
    del before[f"Friend {source}"]
    after = [(name, figures) for names, figures in rows(room).items() for name in names]
    assert sorted(after) == sorted(before.items())
