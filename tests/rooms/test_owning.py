"""What an owner and an admin can do, the limits, and pruning."""

from datetime import timedelta

import pytest
from django.contrib.admin.models import LogEntry
from django.utils import timezone

from accounts.models import Player, User
from tables.models import Table
from tables.rooms import limits
from tables.rooms.models import Member, Room
from tables.rooms.services import membership, owning
from tables.store import live, pruning
from tests.rooms.people import Friend, begun, friends, play_match, rows
from tests.store.rows import played

pytestmark = pytest.mark.django_db


def last_seen(days, **whose):
    Member.objects.filter(**whose).update(seen_at=timezone.now() - timedelta(days=days))


@pytest.mark.parametrize("action", ["rename", "remove", "hand_over", "replace_link", "delete"])
def test_only_the_owner_manages_the_room(action):
    owner, member, target = friends(3)
    room = owner.open_room()
    member.play(room), target.play(room)

    def facts():
        return list(Room.objects.values()), list(Member.objects.values("player", "belongs"))

    before, fields = facts(), {"name": "Other", "player": target.player.pk}
    assert "Only the room’s owner" in member.manage(room, action, **fields)
    Friend().manage(room, action, **fields)
    assert facts() == before
    owner.manage(room, action, **fields)
    once = facts()
    owner.manage(room, action, **fields)
    assert before != once == facts()


def test_a_removed_member_loses_their_seat_and_every_way_in_until_let_back():
    owner, pest = friends(2)
    room = owner.open_room()
    first = play_match(room, [owner, pest])
    owner.play(room)
    table = begun(pest.play(room))
    owner.manage(room, "remove", player=pest.player.pk)
    assert live.reload(table).people() == [0] and ("Friend 1",) in rows(room)
    for path in ("", "matches/", "manage/", "game/"):
        assert pest.get(f"/r/{room.code}/{path}").status_code == 403
    assert pest.post(f"/r/{room.code}/play/").status_code == 403
    for path in (f"{table.code}/sit", f"{table.code}/take", f"{first.code}/rematch"):
        assert "belongs to a room" in pest.told(f"/t/{path}/")
    assert room.code not in pest.get("/").text + pest.get(f"/t/{table.code}/").text
    played(table)
    assert not owner.play(room).person(pest.player.pk)
    owner.manage(room, "readmit", player=pest.player.pk)
    assert pest.play(room).person(pest.player.pk)


def test_a_replaced_link_shuts_out_strangers_and_keeps_members():
    owner, member, stranger = friends(3)
    leaked = owner.open_room()
    table = owner.play(leaked)
    member.go(f"/t/{table.code}/sit/")
    owner.manage(leaked, "replace_link")
    room = Room.objects.get()
    owning.replace_link(leaked)
    assert Room.objects.get().code == room.code != leaked.code
    assert stranger.get(f"/r/{leaked.code}/").status_code == 404
    assert "No room has this code" in stranger.told("/r/", code=leaked.short_code)
    page = stranger.told(f"/t/{table.code}/sit/")
    assert "belongs to a room" in page and room.code not in page
    assert room.code in member.get("/").text
    played(begun(table))
    following = member.play(room)
    assert following.code not in stranger.get(f"/t/{table.code}/").text


def test_deleting_a_room_keeps_its_matches_and_its_running_table():
    owner, member = friends(2)
    room = owner.open_room()
    first = play_match(room, [owner, member])
    owner.play(room)
    table = begun(member.play(room))
    assert "has been deleted" in owner.manage(room, "delete")
    assert first.code in member.get("/history/").text and not Member.objects.exists()
    assert member.go(f"/t/{played(table).code}/rematch/").room_id == 0


def test_an_owner_who_leaves_passes_the_room_on_and_the_last_to_leave_ends_it():
    owner, member = friends(2)
    room = owner.open_room()
    membership.join(room.pk, member.player.pk)
    owner.post(f"/r/{room.code}/leave/")
    assert Room.objects.get().owner == member.player and room.code not in owner.get("/").text
    for _ in range(2):
        assert member.post(f"/r/{room.code}/leave/").url == "/"
    assert not Room.objects.exists()


def test_the_limits_on_rooms_are_stated_when_they_are_reached(monkeypatch):
    monkeypatch.setattr(limits, "MOST_OWNED", 2)
    monkeypatch.setattr(limits, "MOST_JOINED", 3)
    busy, other = friends(2)
    busy.open_room(), busy.open_room()
    page = busy.told("/r/new/", name="Third", variant="classic")
    assert "You own 2 rooms" in page and 'value="Third"' in page
    third, fourth = other.open_room(), other.open_room()
    busy.play(third)
    assert "They own 2 rooms" in other.manage(third, "hand_over", player=busy.player.pk)
    assert "You are in 3 rooms" in busy.told(f"/r/{fourth.code}/play/")


def test_a_full_room_lets_go_only_of_a_visitor_who_never_played(monkeypatch):
    monkeypatch.setattr(limits, "MOST_MEMBERS", 3)
    owner, regular, visitor, new, newer = friends(5)
    room = owner.open_room()
    play_match(room, [regular])
    membership.join(room.pk, visitor.player.pk)
    assert "has 3 members" in new.told(f"/r/{room.code}/play/")
    last_seen(2)
    new.play(room)
    assert not Member.objects.filter(player=visitor.player).exists()
    assert "has 3 members" in newer.told(f"/r/{room.code}/play/")


@pytest.mark.parametrize(
    ("days", "left"), [(29, {"Played", "Unplayed"}), (31, {"Played"}), (181, set())]
)
def test_long_unused_rooms_are_pruned_and_their_matches_are_not(days, left):
    player, owner = friends(2)
    play_match(player.open_room("Played"), [player])
    owner.open_room("Unplayed")
    last_seen(days)
    list(pruning.batches())
    assert set(Room.objects.values_list("name", flat=True)) == left and Table.objects.exists()


def test_a_room_passes_from_an_owner_who_stays_away_and_keeps_them_as_a_member():
    owner, member = friends(2)
    room = owner.open_room()
    membership.join(room.pk, member.player.pk)
    list(pruning.batches())
    assert Room.objects.get().owner == owner.player
    last_seen(31, player=owner.player)
    Player.objects.update(last_seen_at=timezone.now() - timedelta(days=31))
    list(pruning.batches())
    assert Room.objects.get().owner == member.player and Member.objects.count() == 2


def test_an_admin_finds_a_room_in_any_way_and_closes_it():
    owner, member = friends(2)
    room, _other = owner.open_room("<b>Rude</b> name"), Friend("Else").open_room("Polite")
    table, admin = member.play(room), Friend()
    admin.force_login(User.objects.create_superuser("Boss", password="x"))
    links = [
        f"https://batak.example/{path}/?lang=ar" for path in (f"r/{room.code}", f"t/{table.code}")
    ]
    for typed in ("rude", room.short_code, "friend 1", *links):
        found = admin.get("/admin/tables/room/", {"q": typed}).context["cl"].result_list
        assert list(found) == [room]
    page = admin.get(f"/admin/tables/room/{room.pk}/change/").text
    assert "Friend 1" in page and "<b>Rude" not in page
    closing = {"action": "close", "_selected_action": room.pk, "from_row": "1"}
    assert "go for good" in admin.told("/admin/tables/room/", **closing)
    assert "Room closed" in admin.told("/admin/tables/room/", confirmed="1", **closing)
    assert owner.get(f"/r/{room.code}/").status_code == 404 and Room.objects.count() == 1
    assert LogEntry.objects.get().change_message == "Room closed"


def test_a_change_of_browser_keeps_a_members_turn_to_inherit():
    owner, first, second, moved = friends(4)
    room = owner.open_room()
    for person in (first, second, moved):
        membership.join(room.pk, person.player.pk)
    owner.manage(room, "combine", player=first.player.pk, heir=moved.player.pk)
    owner.post(f"/r/{room.code}/leave/")
    assert Room.objects.get().owner == moved.player


def test_the_tables_of_a_room_that_its_last_member_left_are_private_ones():
    [owner] = friends(1)
    room = owner.open_room()
    table = play_match(room, [owner])
    owner.post(f"/r/{room.code}/leave/")
    assert not (Room.objects.exists() or live.reload(table).room_id)
    assert owner.go(f"/t/{table.code}/rematch/").id != table.id
