"""Turkish readers meet İhaleli first, wherever games are listed or one is chosen for them."""

import re

import pytest

from tests.ratings.rated import member

pytestmark = pytest.mark.django_db

each_language = pytest.mark.parametrize(
    ("language", "first"), [("tr", "İhaleli Batak"), ("en", "Batak 101")]
)


@each_language
def test_every_list_of_games_starts_with_it(client, language, first):
    history, profile = "/history/?rated=no", f"/players/{member('Ayşe').pk}/"
    for path in ("/", "/new/", "/rules/", history, "/leaderboard/", "/offline/", profile):
        page = client.get(path, headers={"accept-language": language}).text
        assert re.search("İhaleli Batak|Batak 101", page[page.index("<body") :])[0] == first, path


@pytest.mark.parametrize(("language", "first"), [("tr", "ihaleli"), ("ar", "classic")])
def test_it_is_chosen_unless_another_is_asked_for(client, language, first):
    headers = {"accept-language": language}
    assert f'value="{first}" checked' in client.get("/new/", headers=headers).text
    assert client.get("/leaderboard/", headers=headers).context["variant"] == first
    assert 'value="classic" checked' in client.get("/new/?variant=classic", headers=headers).text
