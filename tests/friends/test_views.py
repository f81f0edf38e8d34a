"""Coming late to a private table, as its pages and rows have it."""

import pytest

from accounts import merging
from accounts import services as accounts
from accounts.models import Player, User
from tables.friends import services
from tables.models import Latecomer, Seat
from tables.rules.record import read_record, replay
from tables.store import live, play
from tests.rooms.people import Friend, begun, friends
from tests.store.rows import played
from tests.store.test_pruning import prune_after

pytestmark = pytest.mark.django_db


def running(people, deals=1, until=lambda table: table.match):
    table = people[0].go("/new/", variant="ihaleli", deals=deals)
    for person in people[1:]:
        person.go(f"/t/{table.code}/sit/")
    return played(begun(table), until)


def in_second_deal(table):
    return table.match and table.match.deal_number == 2 and len(table.match.deal.moves) == 12


def test_the_record_the_history_and_the_replay_say_who_played_what():
    host, late = Friend("Host"), Friend()
    table = running([host], deals=3, until=in_second_deal)
    assert late.get(f"/t/{table.code}/").text.count("data-take-seat") == 3
    table = played(late.go(f"/t/{table.code}/take/", seat="٢", own_name=" Geç  Kalan "))

    record = late.get(f"/t/{table.code}/record.json").json()
    before = [{"name": None, "bot": "steady", "until": {"deal": 2, "move": 13}}]
    assert record["players"][2] == {"name": "Geç Kalan", "bot": None, "before": before}
    assert replay(read_record(record)).totals == table.match.totals
    assert "<bdi>Geç Kalan</bdi> took over from" in host.get(f"/m/{table.code}/").text
    assert "from deal 2" in late.get("/history/").text
    assert "from deal" not in host.get("/history/").text
    seat = Seat.objects.get(player=late.player)
    assert seat.deals == len(table.match.results) - 2 and not seat.leaver

    def named_at(deal, move):
        page = host.get(f"/m/{table.code}/replay/?deal={deal}&move={move}").text
        return 'data-name="Geç Kalan"' in page.partition('type="application/json"')[0]

    assert [named_at(1, 20), named_at(2, 12), named_at(2, 13), named_at(3, 0)] == [0, 0, 1, 1]


def test_someone_who_left_is_named_in_the_record_until_they_are_deleted():
    host, leaver, late = friends(3)
    table = running([host, leaver])
    leaver.post(f"/t/{table.code}/leave/")
    table = played(late.go(f"/t/{table.code}/take/", seat=1))

    def former():
        return host.get(f"/t/{table.code}/record.json").json()["players"][1]["before"][0]["name"]

    assert former() == "Friend 1"
    accounts.delete_account(leaver.player)
    assert former() is None and "Anonymous" in host.get(f"/m/{table.code}/").text


def test_of_two_who_want_one_seat_the_second_is_told_why_not():
    host, first, second = friends(3)
    code = running([host]).code
    first.go(f"/t/{code}/take/", seat=1)
    assert "Someone is sitting there." in second.told(f"/t/{code}/take/", seat=1)
    assert "This table has no such seat." in second.told(f"/t/{code}/take/", seat=7)


def test_someone_who_waited_at_a_private_table_plays_in_its_rematch():
    *four, fifth = friends(5)
    table = running(four)
    assert "data-offer-seat" in fifth.get(f"/t/{table.code}/").text
    assert "data-in-line" in fifth.told(f"/t/{table.code}/sit/")
    table = played(table)
    assert "data-rematch" in fifth.get(f"/t/{table.code}/").text
    for person in (fifth, *four):
        following = person.go(f"/t/{table.code}/rematch/")
    [out] = following.latecomers
    assert following.stage == "shuffling" and following.seat_of(fifth.player.pk) is not None
    assert table.match.places[table.seat_of(out.player_id)] == max(table.match.places)
    prune_after(days=2)
    assert Latecomer.objects.get().player_id == out.player_id


def test_choosing_to_watch_lasts_through_a_reload():
    host, late = friends(2)
    code = running([host]).code
    late.go(f"/t/{code}/sit/")
    assert not late.go(f"/t/{code}/watch/").latecomers
    assert "data-offer-seat" not in late.get(f"/t/{code}/").text


def test_the_line_follows_a_rename_a_sign_in_a_ban_and_a_deletion():
    host, *others = friends(5)
    table = running([host])
    renamed, merged, banned, deleted = (each.player for each in others)
    for person in others:
        person.go(f"/t/{table.code}/sit/")
    table = live.reload(table)
    accounts.rename(renamed, "Renamed")
    merging.merge(merged, accounts.open_account(User.objects.create(username="Account")))
    accounts.ban(banned)
    accounts.delete_account(deleted)
    assert [each.name for each in live.reload(table).latecomers] == ["Renamed", "Account"]


def test_a_guest_in_line_who_signs_in_to_a_seated_account_leaves_the_line():
    host, guest = friends(2)
    account = accounts.open_account(User.objects.create(username="Host"), host.player)
    table = Friend("Other").go("/new/", variant="ihaleli")
    table = begun(services.take_seat(table, account))
    guest.go(f"/t/{table.code}/sit/")
    merging.merge(guest.player, account)
    assert not live.reload(table).latecomers


def test_a_regained_seat_brings_its_name_and_no_other_table():
    host, old = friends(2)
    table, other, new = running([host, old]), running([old]), Friend()
    new.go(f"/t/{table.code}/ask/", player=old.player.pk)
    services.give_seat(table, host.player.pk, new.player.pk, 1)
    assert live.reload(table).seats[1][:2] == (new.player.pk, "Friend 1")
    assert live.reload(other).seat_of(old.player.pk) == 0 and Player.objects.count() == 3
    assert "data-offer-seat" not in old.get(f"/t/{table.code}/").text
    assert play.leave(table, old.player.pk).people() == [0, 1]


def test_asking_for_a_seat_is_limited():
    host, old, new = friends(3)
    path = f"/t/{running([host, old]).code}/ask/"
    pages = [new.told(path, player=old.player.pk) for _ in range(6)]
    assert ["too often" in page for page in pages] == [False] * 5 + [True]


@pytest.mark.parametrize(
    "answer", [{"own_name": "Ali"}, {"own_name": ""}, {"own_name": "Ali", "skip": "true"}]
)
def test_a_newcomer_is_asked_for_a_name_once(answer):
    host, new = Friend(), Friend(headers={"accept-language": "ar"})
    page = f"/t/{host.go('/new/', variant='ihaleli').code}/"
    assert "own-name" not in host.get(page).text
    new.post(f"{page}sit/")
    assert "own-name" in new.get(page).text
    assert "own-name" not in new.told("/accounts/introduce/", next=page, **answer)
    assert (new.player.name == "Ali") == (answer == {"own_name": "Ali"})


def test_nobody_is_asked_who_has_a_name_or_comes_to_a_public_table():
    private = Friend().go("/new/", variant="ihaleli")
    public = Friend().go("/new/", variant="ihaleli", listed="true")
    named = Friend()
    named.post("/accounts/name/", {"name": "Ali"})
    assert "own-name" not in named.get(f"/t/{private.code}/").text
    assert "own-name" not in Friend().get(f"/t/{public.code}/").text


def test_a_name_that_cannot_be_used_stays_in_its_box_with_the_reason():
    accounts.open_account(User.objects.create(username="Taken"))
    code = running(friends(1)).code
    for path in ("/accounts/introduce/", f"/t/{code}/take/"):
        for name, reason in (("x", "2 to 20 characters"), ("taken", "belongs to an account")):
            page = Friend().told(path, own_name=name)
            assert f'value="{name}"' in page and reason in page
