"""Bans, deletion, and the download that comes before it."""

import pytest
from allauth.account.models import EmailAddress

from accounts import services
from accounts.models import User
from tables.models import Seat, Table
from tables.quick_play import services as queue
from tables.quick_play.models import Ticket
from tables.ratings.models import Rating
from tables.reports.models import Report
from tables.rules.ruleset import IHALELI
from tables.state import Stage
from tables.store import live, seating
from tables.store.records import download_of
from tests.accounts.visits import as_guest, playing_as, refusals, sign_in, sign_up
from tests.harness.client import PASSWORD
from tests.store.rows import new_players, played, started

pytestmark = pytest.mark.django_db


def test_a_ban_gives_up_every_seat_and_the_match_goes_on(member):
    player, (other,) = playing_as(member), new_players(1)
    running = started([player, other])
    waiting = seating.sit(seating.open_private(other, IHALELI, 1, relaxed=False), player)
    queue.join(player, IHALELI)
    services.ban(player)
    assert live.reload(running).bot_plays(0)
    assert live.reload(waiting).seats[1] is None
    assert not Ticket.objects.exists()
    assert played(running).stage is Stage.OVER


def test_a_banned_guest_cannot_sit_queue_or_sign_up_until_unbanned(client):
    guest = as_guest(client)
    table = seating.open_private(*new_players(1), IHALELI, 1, relaxed=False)
    services.ban(guest)
    for path in ("/play/", "/new/", "/quick/", f"/t/{table.code}/sit/"):
        response = client.post(path, {"variant": "classic"}, headers={"accept-language": "ar"})
        assert (response.status_code, "أنت محظور" in response.text) == (403, True)
    assert sign_up(client, "Fresh start").status_code == 403
    assert (guest.seats.count(), Ticket.objects.count()) == (0, 0)
    services.unban(guest)
    client.post(f"/t/{table.code}/sit/")
    assert guest.seats.count() == 1


def test_a_banned_account_is_told_at_sign_in_and_can_take_its_data_and_go(client, member):
    services.ban(playing_as(member))
    assert "You are banned" in sign_in(client, "Işık", follow=True).text
    assert client.get("/accounts/data.json").json()["banned_at"]
    assert client.post("/accounts/logout/", follow=True).status_code == 200


def test_deletion_needs_the_password(member):
    assert refusals(member.post("/accounts/delete/", {"password": "a guess"})) == ["wrong_password"]
    assert User.objects.exists()


def test_deletion_leaves_anonymous_seats_and_whole_histories(client, member):
    player, (other,) = playing_as(member), new_players(1)
    finished, running = played(started([player, other])), started([player, other])
    results = Seat.objects.filter(table_id=finished.id).order_by("number")
    before = list(results.values_list("total", "place"))
    assert (
        "has been deleted"
        in member.post("/accounts/delete/", {"password": PASSWORD}, follow=True).text
    )

    assert (User.objects.count(), EmailAddress.objects.count(), playing_as(member)) == (0, 0, None)
    assert list(results.values_list("total", "place")) == before
    for table in (finished, running):
        assert live.reload(table).seats[0][:2] == (None, "")
        assert "Işık" not in client.get(f"/t/{table.code}/").text
    names = [each["name"] for each in download_of(live.load(finished.id))["players"]]
    assert names[:2] == [None, other.name]
    assert played(running).stage is Stage.OVER
    assert other.seats.exclude(place=None).count() == 2
    assert sign_up(client, "Işık").status_code == 302


def test_the_download_holds_what_is_mine_and_no_secret(member):
    player, (other,) = playing_as(member), new_players(1)
    finished, running = played(started([player, other])), started([player, other])
    Rating.objects.create(player=player, variant="ihaleli", mu=25, sigma=8, shown=1512)
    Report.objects.create(reporter=player, player=other, reason="name", name_then=other.name)
    Report.objects.create(reporter=other, player=player, reason="conduct")
    response = member.get("/accounts/data.json")
    data = response.json()

    assert (data["name"], data["email"]) == ("Işık", "isik@example.org")
    assert [(each["code"], each["total"]) for each in data["matches"]] == [
        (finished.code, finished.match.totals[0]),
        (running.code, None),
    ]
    assert [each["rating"] for each in data["ratings"]] == [1512]
    assert [each["about"] for each in data["reports_made"]] == [other.name]
    assert User.objects.get().password not in response.text
    Table.objects.filter(pk=running.id).update(seed="0" * 64, state="{}")
    assert member.get("/accounts/data.json").text == response.text
