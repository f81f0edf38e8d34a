"""Arabic spellings of a name are one name, and accounts from before that rule all keep working."""

import pytest
from django.contrib.auth.hashers import make_password
from django.core.management import CommandError, call_command
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.test import Client

from accounts.models import Player, User
from accounts.names import name_key
from tests.accounts.visits import as_guest, playing_as, refusals, sign_in, sign_up
from tests.harness.client import PASSWORD

pytestmark = pytest.mark.django_db
RELEASED = ("accounts", "0004_names_and_merges")
OLD_ACCOUNTS = {"أحمد": "first password", "احمد": "second password", "admin": "third password"}


@pytest.mark.parametrize(
    ("name", "spelling"),
    [
        ("أحمد", "احمد"),
        ("احمد", "\u200fأَحْمَد\u200f"),
        ("أحمد", "ﺃﺣـﻤﺪ"),
        ("إيمان", "ايمان"),
        ("آمنة", "امنه"),
        ("مصطفى", "مصطفي"),
        ("علي كريم", "علی کریم"),
        ("مؤمن", "مومن"),
        ("هانئ", "هانىء"),
        ("عبد الرحمٰن", "عبدٱلرحمن"),
        ("أبو علي", "ابوعلى"),
        ("عبد الله", "عبد ﷲ"),
        ("علیرضا", "علی\u200cرضا"),
        ("Ayşe", "\u2068ayşe\u2069\ufeff"),
    ],
)
def test_another_spelling_signs_in_and_cannot_be_taken(client, name, spelling):
    sign_up(Client(), name)
    assert refusals(sign_up(client, spelling, "another password")) == ["taken"]
    assert refusals(client.post("/accounts/name/", {"name": spelling})) == ["taken"]
    sign_in(client, spelling)
    assert playing_as(client).name == name


@pytest.mark.parametrize("pair", [("علاء", "علا"), ("حسن", "حسين"), ("جمال", "جمال ي")])
def test_different_names_stay_different(pair):
    assert [sign_up(Client(), name).status_code for name in pair] == [302, 302]


def test_stray_marks_are_dropped_from_a_new_name(client):
    assert as_guest(client, "\u200fسارة\u200f").name == "سارة"
    sign_up(client, "\u202bهدى\u202c")
    assert playing_as(client).name == User.objects.get().username == "هدى"


def test_an_account_may_respell_its_name_and_a_guest_gives_way(client):
    guest = as_guest(Client(), "أسامة")
    sign_up(client, "اسامه")
    client.post("/accounts/name/", {"name": "أسامه"})
    assert playing_as(client).name == "أسامه"
    assert Player.objects.get(pk=guest.pk).name.startswith("أسامة ")


@pytest.mark.parametrize("exists", [True, False])
def test_the_lock_counts_every_spelling(client, exists):
    sign_up(Client(), "أحمد" if exists else "سارة")
    for spelling in ("أحمد", "احمد", "إحمد", "\u200fأحمد", "أحمَد"):
        sign_in(client, spelling, "a guess")
    assert refusals(sign_in(client, "آحمد")) == ["too_many"]


def test_names_that_the_previous_release_writes_meanwhile_are_found(client):
    sign_up(Client(), "أحمد")
    Player.objects.update(spelling_key="")
    assert sign_in(client, "احمد").status_code == 302
    Player.objects.update(name="إيمان", name_key=name_key("إيمان"))
    User.objects.update(username="إيمان")
    assert sign_up(Client(), "أحمد", "another password").status_code == 302
    assert sign_in(Client(), "ايمان").status_code == 302


def add_old_accounts(user_model, player_model):
    for name, password in OLD_ACCOUNTS.items():
        user = user_model.objects.create(username=name, password=make_password(password))
        player_model.objects.create(user=user, name=name, name_key=name_key(name))


@pytest.fixture
def namesakes():
    add_old_accounts(User, Player)


@pytest.mark.django_db(transaction=True)
def test_the_migration_keeps_every_account_and_closes_every_spelling(client):
    released = MigrationExecutor(connection).migrate([RELEASED]).apps
    old_players = released.get_model("accounts.Player")
    try:
        add_old_accounts(released.get_model("accounts.User"), old_players)
        old_players.objects.create(name="ليلى ٧", name_key=name_key("ليلى ٧"))
        before = list(old_players.objects.order_by("pk").values())
    finally:
        call_command("migrate", verbosity=0)

    assert list(old_players.objects.order_by("pk").values()) == before
    keys = Player.objects.order_by("pk").values_list("spelling_key", flat=True)
    assert list(keys) == ["احمد", "احمد", "admin", "ليلي 7"]
    for name, password in OLD_ACCOUNTS.items():
        browser = Client()
        sign_in(browser, name, password)
        assert playing_as(browser).name == name
    assert refusals(sign_up(client, "إحمد")) == ["taken"]
    assert old_players.objects.create(name="By an old process", name_key="by an old process").pk


@pytest.mark.parametrize("name", OLD_ACCOUNTS)
def test_an_old_account_can_do_everything(client, namesakes, name):
    sign_in(client, f"\u200f{name}", OLD_ACCOUNTS[name])
    assert client.post("/accounts/name/", {"name": name}).status_code == 302
    fields = {"oldpassword": OLD_ACCOUNTS[name], "password1": PASSWORD, "password2": PASSWORD}
    assert client.post("/accounts/password/change/", fields).url == "/accounts/"
    assert client.post("/accounts/delete/", {"password": PASSWORD}).url == "/"
    assert {each.name for each in Player.objects.all()} == set(OLD_ACCOUNTS) - {name}


def test_a_third_spelling_signs_in_to_the_account_whose_password_it_is(client, namesakes):
    sign_in(client, "إحمد", "second password")
    assert playing_as(client).name == "احمد"
    assert refusals(client.post("/accounts/name/", {"name": "إحمد"})) == ["taken"]
    assert refusals(client.post("/accounts/delete/", {"password": "first password"}))


def test_a_namesake_cannot_lift_the_others_lock(client, namesakes):
    for _ in range(5):
        sign_in(client, "أحمد", "a guess")
    assert sign_in(Client(), "احمد", "second password").status_code == 302
    for spelling in ("أحمد", "إحمد"):
        assert refusals(sign_in(client, spelling, "first password")) == ["too_many"]


def test_the_admin_finds_both_and_cannot_make_a_third(client, namesakes):
    client.force_login(User.objects.create_superuser("Patron"))
    for page in ("player", "user"):
        found = client.get(f"/admin/accounts/{page}/", {"q": "إحمد"}).context["cl"].result_list
        assert {str(each) for each in found} == {"أحمد", "احمد"}
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", username="إحمد", email="", interactive=False)
