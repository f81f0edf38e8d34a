import pytest

from accounts.models import Player
from accounts.signals import player_changed

pytestmark = pytest.mark.django_db
PAGE = "/accounts/name/"


def test_opening_the_page_creates_no_player(client):
    assert client.get(PAGE).status_code == 200
    assert not Player.objects.exists()


def test_a_new_visitor_can_choose_a_name_and_keeps_it_for_a_year(client):
    response = client.post(PAGE, {"name": "  Ayşe   Nur "})
    assert Player.objects.get().name == "Ayşe Nur"
    assert response.cookies["sessionid"]["max-age"] == 365 * 24 * 3600
    assert 'value="Ayşe Nur"' in client.get(PAGE).text


def test_renaming_changes_the_same_player_and_its_key(client):
    client.post(PAGE, {"name": "Ali"})
    client.post(PAGE, {"name": "IŞIK"})
    assert list(Player.objects.values_list("name", "name_key")) == [("IŞIK", "işik")]


def test_only_a_saved_name_is_announced(client):
    announced = []

    def listen(player, **kwargs):
        announced.append(Player.objects.get(pk=player.pk).name)

    player_changed.connect(listen)
    client.post(PAGE, {"name": "A"})
    client.post(PAGE, {"name": "Ali"})
    player_changed.disconnect(listen)
    assert announced == ["Ali"]


@pytest.mark.parametrize(
    ("language", "reason"), [("en", "2 to 20 characters long"), ("ar", "طول الاسم من 2 إلى 20")]
)
def test_a_refused_name_stays_in_the_box_as_text_with_the_reason(client, language, reason):
    client.post(PAGE, {"name": "Ali"})
    typed = '"><b>a name that is far too long'
    page = client.post(PAGE, {"name": typed}, headers={"accept-language": language}).text
    assert reason in page
    assert 'value="&quot;&gt;&lt;b&gt;a name that is far too long"' in page
    assert Player.objects.get().name == "Ali"


@pytest.mark.parametrize(
    ("asked", "given"),
    [
        ("/t/abc/", "/t/abc/"),
        ("", "/"),
        ("https://elsewhere.example/", "/"),
        ("//elsewhere.example/", "/"),
        ("javascript:alert(1)", "/"),
    ],
)
def test_saving_returns_only_to_a_page_of_this_site(client, asked, given):
    assert client.get(PAGE, {"next": asked}).context["next"] == given
    assert client.post(PAGE, {"name": "Ali", "next": asked}).url == given
