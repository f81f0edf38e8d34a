from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import Player
from tables.store import live
from tests.admin.people import LOG, PLAYERS, act, listed, logged, member, signed_in
from tests.store import rows

pytestmark = pytest.mark.django_db


def is_banned(player):
    return Player.objects.get(pk=player.pk).banned_at is not None


@pytest.mark.parametrize(
    ("name", "typed"),
    [("Işık", " işi"), ("İpek", "IPEK"), ("سلمى", "سـلم"), ("زائر 12", "زائر  ١٢"), ("5%_", "5%")],
)
def test_a_player_is_found_by_the_start_of_their_folded_name(boss, name, typed):
    Player.objects.create(name="5 others")
    player = Player.objects.create(name=name)
    assert listed(boss, PLAYERS, q=typed) == [player.pk]
    assert player.pk in listed(boss, PLAYERS, q=player.pk)


def test_players_are_filtered_by_account_ban_and_visit(boss):
    long_ago = timezone.now() - timedelta(days=9)
    guest = Player.objects.create(name="Old", last_seen_at=long_ago, banned_at=long_ago)
    for query in ({"account": "no"}, {"banned": "yes"}):
        assert listed(boss, PLAYERS, **query) == [guest.pk]
    for query in ({"account": "yes"}, {"banned": "no"}, {"last_seen": "week"}):
        assert listed(boss, PLAYERS, **query) == [boss.player.pk]


def test_a_ban_is_confirmed_then_logged_once_and_can_be_lifted(boss):
    player = Player.objects.create(name="<b>Rude")
    question = act(boss, PLAYERS, "ban", player.pk, confirmed=False)
    assert "&lt;b&gt;Rude" in question.text and not is_banned(player)
    assert "<b>Rude" not in act(boss, PLAYERS, "ban", player.pk).text
    assert "nothing to change" in act(boss, PLAYERS, "ban", player.pk).text
    assert is_banned(player)
    act(boss, PLAYERS, "unban", player.pk)
    assert not is_banned(player)
    assert logged() == [("boss", "<b>Rude", "Banned"), ("boss", "<b>Rude", "Ban lifted")]
    log = boss.get(LOG, headers={"Accept-Language": "ar"}).text
    assert "رُفع الحظر" in log and "<b>Rude" not in log


def test_an_action_takes_one_page_of_rows_at_most(boss):
    ids = [player.pk for player in rows.new_players(26)]
    assert "from 1 to 25" in act(boss, PLAYERS, "ban", *ids).text
    assert logged() == []


def test_a_new_name_reaches_the_players_table_and_the_log(boss):
    (player,) = rows.new_players(1)
    table = rows.started([player])
    boss.post(f"{PLAYERS}{player.pk}/rename/", {"name": " Nazik "})
    assert live.reload(table).seats[0].name == "Nazik"
    assert logged() == [("boss", "Nazik", "Renamed: Player 0 → Nazik")]
    assert len(listed(boss, LOG, q="player 0")) == 1


@pytest.mark.parametrize("name", ["x", "a\u202eb", "BOSS"])
def test_a_name_that_cannot_be_used_is_refused_and_stays_in_the_box(boss, name):
    player = member("Deniz")
    form = boss.post(f"{PLAYERS}{player.pk}/rename/", {"name": name}).context["form"]
    assert form.errors["name"] and form["name"].value() == name
    assert Player.objects.get(pk=player.pk).name == "Deniz" and logged() == []


def test_a_new_password_works_signs_the_player_out_and_stays_out_of_the_log(boss):
    other = signed_in("Deniz", "view_player")
    assert other.get(PLAYERS).status_code == 200
    url = f"{PLAYERS}{other.player.pk}/password/"
    assert "data-password" not in boss.get(url).text
    page = boss.post(url)
    assert page.context["password"] in page.text and "no-store" in page["Cache-Control"]
    assert Player.objects.get(name="Deniz").user.check_password(page.context["password"])
    assert other.get(PLAYERS).status_code == 302
    assert logged() == [("boss", "Deniz", "Password replaced")]


def test_a_guest_has_no_password_to_replace(boss):
    (guest,) = rows.new_players(1)
    assert "has no password" in boss.post(f"{PLAYERS}{guest.pk}/password/", follow=True).text


def test_someone_who_may_only_look_changes_nothing():
    viewer, player = signed_in("viewer", "view_player"), member("Deniz")
    assert 'value="ban"' not in viewer.get(f"{PLAYERS}{player.pk}/change/").text
    act(viewer, PLAYERS, "ban", player.pk)
    assert viewer.post(f"{PLAYERS}{player.pk}/rename/", {"name": "Ada"}).status_code == 403
    assert viewer.post(f"{PLAYERS}{player.pk}/password/").status_code == 403
    assert not is_banned(player) and logged() == []


def test_a_moderator_can_neither_take_over_nor_ban_another_admin(boss):
    moderator = signed_in("moderator", "change_player", "change_user", "change_group")
    assert moderator.post(f"{PLAYERS}{boss.player.pk}/password/").status_code == 403
    assert "Only a superuser" in act(moderator, PLAYERS, "ban", boss.player.pk).text
    for url in ("/admin/accounts/user/", "/admin/auth/group/"):
        assert moderator.get(url).status_code == 403
    player = member("Deniz")
    act(moderator, PLAYERS, "ban", player.pk)
    assert is_banned(player) and not is_banned(boss.player)


def test_a_superuser_makes_another_admin_but_cannot_lock_themselves_out(boss):
    other = signed_in("Deniz", is_staff=False)
    assert other.get("/admin/").status_code == 302
    boss.post(f"/admin/accounts/user/{other.player.user_id}/change/", {"is_staff": "on"})
    assert other.get("/admin/").status_code == 200
    boss.post(f"/admin/accounts/user/{boss.player.user_id}/change/", {})
    assert "cannot ban yourself" in act(boss, PLAYERS, "ban", boss.player.pk).text

    act(boss, PLAYERS, "ban", other.player.pk)
    assert other.get("/admin/").status_code == 403
