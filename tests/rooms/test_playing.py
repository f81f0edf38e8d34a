"""A room's link, its code and its one button."""

import time
from datetime import timedelta

import pytest
from django.utils import timezone

from tables.models import Seat, Table
from tables.pages.setups import Setup
from tables.rooms import limits
from tables.rooms.models import Member, Room
from tables.rooms.services import membership
from tables.rooms.views import finding
from tables.store import live, suspension
from tests.rooms.people import Friend, begun, friends, play_match, rows
from tests.store.rows import played

pytestmark = pytest.mark.django_db


def test_a_guest_opens_a_room_that_remembers_its_game_and_rules():
    owner, other = Friend(), Friend()
    room = owner.open_room(
        "  Perşembe  ♠ ", variant="esli", deals="٢", min_bid=7, clock=40, level="easy"
    )
    assert (room.name, room.owner) == ("Perşembe ♠", owner.player) and not Table.objects.exists()
    first = play_match(room, [other])
    following = other.play(room)
    assert following.id != first.id and Setup.of(following) == Setup.of(first)
    assert (first.ruleset.key, first.length, first.clock, first.rated) == ("esli", 2, 40, False)
    assert Setup.of(first).house_rules and following.seats[1].bot == "easy"


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"name": " "}, "2 to 40 characters"),
        ({"name": "x" * 41}, "2 to 40 characters"),
        ({"name": "a\0b"}, "control character"),
        ({"variant": "chess"}, "Choose one of the games."),
        ({"deals": "99"}, "from 1 to 32"),
    ],
)
def test_a_bad_field_brings_the_form_back_with_the_rest(fields, reason):
    page = Friend().told(
        "/r/new/", **{"name": "Kept", "variant": "ihaleli", "deals": "7", **fields}
    )
    assert reason in page and not Room.objects.exists()
    assert "name" in fields or 'value="Kept"' in page


def test_the_button_leads_everyone_to_one_table_and_looking_takes_no_seat():
    people = friends(5)
    room = people[0].open_room()
    assert 'data-room-play="start"' in Friend().get(f"/r/{room.code.upper()}/").text
    tables = [person.play(room) for person in people * 2]
    assert len({table.id for table in tables}) == Table.objects.count() == 1
    assert tables[-1].people() == [0, 1, 2, 3] and tables[-1].is_waiting(people[4].player.pk)
    assert tables[0].code not in Friend().get("/").text and room.name not in Friend().get("/").text


def test_a_rematch_at_any_of_its_tables_leads_to_the_rooms_next():
    one, two, stranger = friends(3)
    room = one.open_room()
    first, second = play_match(room, [one, two]), play_match(room, [two, one])
    third = one.go(f"/t/{first.code}/rematch/")
    assert two.go(f"/t/{second.code}/rematch/").id == third.id == two.play(room).id
    page = stranger.told(f"/t/{second.code}/rematch/")
    assert "belongs to a room" in page and third.code not in page and room.code not in page
    assert room.code not in stranger.get(f"/t/{second.code}/room/", follow=True).text


def test_someone_on_the_rooms_page_is_waiting_too():
    *four, fifth = friends(5)
    room = four[0].open_room()
    play_match(room, four)
    membership.join(room.pk, fifth.player.pk)
    membership.note_here((), {(room.pk, fifth.player.pk)})
    table = four[0].play(room)
    assert table.person(fifth.player.pk).reserved and len(table.latecomers) == 1


def test_seats_are_not_kept_for_those_who_played_long_ago():
    people = friends(3)
    room = people[0].open_room()
    play_match(room, people)
    Table.objects.update(finished_at=timezone.now() - limits.SEATS_KEPT)
    assert [bool(seat) for seat in people[2].play(room).seats] == [True, False, False, False]


def test_any_member_changes_the_game_even_to_one_for_three():
    people = friends(4)
    room = people[0].open_room()
    last = play_match(room, people)
    winner = people[last.match.winner]
    unwanted = winner.play(room)
    table = winner.play(room, variant="gommeli", deals=2)
    assert live.reload(unwanted).stage == "closed"
    assert (table.ruleset.key, len(table.seats), len(table.latecomers)) == ("gommeli", 3, 1)
    assert 'value="gommeli" checked' in winner.get(f"/r/{room.code}/game/").text


def test_a_change_of_game_waits_for_a_table_at_which_others_sit():
    one, two = friends(2)
    room = one.open_room()
    table = one.play(room)
    assert "is for the next one" in two.told(f"/r/{room.code}/play/", variant="kozmaca", deals=1)
    assert played(begun(table)).ruleset.key == "ihaleli" and one.play(room).ruleset.key == "kozmaca"


def test_a_match_that_waits_for_its_lone_player_does_not_hold_the_room_up():
    lone, other = friends(2)
    room = lone.open_room()
    waiting = suspension.suspend(begun(lone.play(room)))
    assert other.play(room).id == waiting.id
    Table.objects.update(suspended_at=time.time() - limits.LONGEST_HOLD_UP.seconds - 1)
    assert lone.play(room).id == waiting.id != other.play(room).id
    assert live.reload(waiting).suspended


def test_nor_does_a_full_waiting_room_that_everyone_has_closed():
    *four, fifth = friends(5)
    room = four[0].open_room()
    deserted, *_ = [person.play(room) for person in four]
    Seat.objects.update(seen_at=time.time() - limits.DESERTED_AFTER.seconds - 1)
    assert fifth.play(room).people() == [0] and live.reload(deserted).stage == "closed"


def test_the_home_page_lists_your_rooms_and_who_is_there():
    me, here, gone = friends(3)
    quiet, busy = me.open_room("Quiet"), here.open_room("<b>Busy</b>")
    for person in (me, gone):
        membership.join(busy.pk, person.player.pk)
    Member.objects.filter(player=gone.player).update(seen_at=timezone.now() - timedelta(minutes=1))
    listed = me.get("/").text.partition("data-your-rooms")[2].partition("</section>")[0]
    assert listed.index(busy.code) < listed.index(quiet.code) and "&lt;b&gt;Busy" in listed
    assert "Friend 1" in listed and "Friend 2" not in listed and "Friend 0" not in listed


@pytest.mark.parametrize(
    "typed", ["01234567", " 0123 4567\n", "٠١٢٣-٤٥٦٧", "۰۱۲۳\u200f۴۵۶۷", "{link}"]
)
def test_the_short_code_is_read_however_it_is_typed(typed):
    room = Friend().open_room()
    Room.objects.update(short_code="01234567")
    typed = typed.format(link=f"https://batak.example/r/{room.code}/?lang=ar")
    assert Friend().post("/r/", {"code": typed}).url == f"/r/{room.code}/"


def test_guessing_is_limited_and_right_codes_are_not():
    Friend().open_room()
    Room.objects.update(short_code="01234567")

    def status(code, address="192.0.2.1"):
        return Friend(REMOTE_ADDR=address).post("/r/", {"code": code}).status_code

    assert {status("01234567") for _ in range(15)} == {302}
    assert "has 8 digits" in Friend().told("/r/", code="123")
    assert 'value="9999 9999"' in Friend().told("/r/", code="9999 9999")
    assert [status("99999999") for _ in range(11)] == [200] * 10 + [429]
    assert (status("01234567"), status("01234567", "192.0.2.2")) == (429, 302)
    for _ in range(finding.ALL_GUESSES.most):
        finding.ALL_GUESSES.allows("")
    assert status("01234567", "192.0.2.3") == 429


def test_a_private_table_becomes_a_room_with_its_results_rules_and_rematch():
    one, two, stranger = friends(3)
    first = one.go("/new/", variant="ihaleli", deals=1, min_bid=4, clock=120)
    two.go(f"/t/{first.code}/sit/")
    assert "played a private" in one.get(f"/r/new/?table={first.code}", follow=True).text
    first = played(begun(first))
    one.go(f"/t/{first.code}/rematch/")
    second = played(two.go(f"/t/{first.code}/rematch/"))
    third = one.go(f"/t/{second.code}/rematch/")
    assert "data-make-room" in two.get(f"/t/{second.code}/").text

    for person in (stranger, two, one, two):
        person.post("/r/new/", {"name": "Ours", "table": second.code})
    room = Room.objects.get()
    assert room.owner == two.player and room.code in one.get("/").text
    points = first.match.totals[0] + second.match.totals[0]
    assert rows(room)["Friend 0",][::2] == (2, points)
    assert two.play(room).id == third.id
    played(third)
    assert rows(room)["Friend 0",][0] == 3 and Setup.of(one.play(room)) == Setup.of(first)


@pytest.mark.parametrize("action", ["sit", "take", "ask", "rematch"])
def test_the_code_in_a_shared_replay_opens_no_room(action):
    owner, stranger = friends(2)
    room = owner.open_room()
    page = stranger.told(f"/t/{play_match(room, [owner]).code}/{action}/", player=owner.player.pk)
    assert room.code not in page and Member.objects.count() == 1
