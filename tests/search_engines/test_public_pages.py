"""What a crawler is told, and what happens to a person who arrives from a search."""

from html.parser import HTMLParser
from urllib.robotparser import RobotFileParser
from xml.etree import ElementTree

import pytest
from django.contrib.sessions.models import Session
from django.test import Client

from accounts.models import Player
from tables.puzzles.shipped import shipped
from tests.accounts.visits import playing_as, sign_up

pytestmark = pytest.mark.django_db
SITE = "http://testserver"
PUBLIC = [
    *("/", "/rules/", "/learn/", "/daily/", "/puzzles/", "/leaderboard/", "/about/", "/privacy/"),
    *(f"/learn/{game}/" for game in ("classic", "ihaleli", "esli", "kozmaca", "gommeli")),
]


class Page(HTMLParser):
    def __init__(self, response):
        super().__init__()
        self.alternates, self.meta, self.links, self.canonical = {}, {}, set(), None
        self.title = response.text.partition("<title>")[2].partition("</title>")[0]
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        found = dict(attributes)
        if tag == "html":
            self.language = found["lang"]
        elif tag == "meta" and "content" in found:
            self.meta[found.get("property") or found["name"]] = found["content"]
        elif tag == "a":
            self.links.add(found.get("href"))
        elif found.get("rel") == "canonical":
            self.canonical = found["href"]
        elif "hreflang" in found:
            self.alternates[found["hreflang"]] = found["href"]


def alternates_of(path):
    return {code: f"{SITE}/{code}{path}" for code in ("ar", "en", "tr")} | {
        "x-default": SITE + path
    }


def sitemap(client):
    return {
        url.find("{*}loc").text: {
            link.get("hreflang"): link.get("href") for link in url.findall("{*}link")
        }
        for url in ElementTree.fromstring(client.get("/sitemap.xml").content)
    }


def test_a_crawl_finds_distinct_pages_that_name_each_other_and_leaves_nothing_behind(client):
    listed, words = sitemap(client), []
    assert listed == {
        address: alternates_of(path) for path in PUBLIC for address in alternates_of(path).values()
    }
    for address, alternates in listed.items():
        response = Client().get(address.removeprefix(SITE))
        page = Page(response)
        assert response.status_code == 200
        assert (page.canonical, page.alternates) == (address, alternates)
        assert "robots" not in page.meta
        assert "X-Robots-Tag" not in response
        if address != alternates["x-default"]:
            assert alternates[page.language] == address == page.meta["og:url"]
            assert page.title.startswith(page.meta["og:title"])
            assert 40 < len(page.meta["description"]) <= 160
            words += [page.title, page.meta["description"]]
    assert len(set(words)) == len(words)
    assert not Player.objects.exists()
    assert not Session.objects.exists()


def test_the_address_outranks_the_cookie_the_account_and_the_browser(client):
    sign_up(client, "Işık")
    client.post("/language/", {"language": "ar"})
    response = client.get("/tr/rules/?lang=ar", headers={"Accept-Language": "en"})
    assert Page(response).language == response["Content-Language"] == "tr"
    assert Page(response).meta["og:title"] == "Batak nasıl oynanır"
    assert playing_as(client).language == "ar"


@pytest.mark.parametrize("cookie", ["", "ar"])
def test_someone_from_a_search_stays_in_its_language(client, cookie):
    client.cookies["django_language"] = cookie
    assert {"/tr/rules/", "/tr/privacy/", "/history/"} <= Page(client.get("/tr/")).links
    assert Page(client.post("/play/", {"variant": "classic"}, follow=True)).language == "tr"
    assert Page(client.get("/history/")).language == "tr"


def test_prefixed_links_do_not_leak_into_plain_pages(client):
    for path in ("/tr/", "/", "/tr/", "/offline/"):
        links = Page(client.get(path)).links - {None}
        assert any(link.startswith("/tr/") for link in links) == (path == "/tr/")


def test_plain_addresses_follow_the_browser_and_set_no_language(client):
    for path in ("/", "/rules/", "/ar/"):
        response = client.get(path, headers={"Accept-Language": "ar"})
        assert (response.status_code, Page(response).language) == (200, "ar")
        assert "django_language" not in response.cookies


@pytest.mark.parametrize(
    ("at", "language", "then"),
    [
        ("/tr/", "ar", "/ar/"),
        ("/tr/daily/?variant=esli", "en", "/en/daily/?variant=esli"),
        ("/rules/", "ar", "/rules/"),
        ("/tr/", "xx", "/tr/"),
    ],
)
def test_the_switch_changes_the_prefix(client, at, language, then):
    assert client.post("/language/", {"language": language, "next": at}).url == then


def test_forms_and_scripts_work_under_a_prefix(client):
    puzzle = next(iter(shipped()))
    assert client.get(f"/tr/puzzles/{puzzle}/")["X-Robots-Tag"] == "noindex"
    assert "refusal" in client.post(f"/tr/puzzles/{puzzle}/try/", {"cards": "XX"}).json()
    assert client.post("/tr/learn/classic/").url.startswith("/t/")
    assert client.post("/tr/daily/", {"variant": "esli"}).url.startswith("/t/")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("/tr", "/tr/"), ("/TR/Rules", "/tr/rules/"), ("/ar/about/).", "/ar/about/")],
)
def test_a_pasted_address_is_mended(client, typed, meant):
    assert client.get(typed).url == meant


@pytest.mark.parametrize("path", ["/de/", "/tr/tr/", "/tr/admin/", "/tr/learn/bridge/"])
def test_other_prefixed_addresses_are_not_pages(client, path):
    response = client.get(path)
    assert response.status_code == 404
    assert "django_language" not in response.cookies


def test_private_pages_say_noindex_and_may_be_fetched_to_find_that_out(client):
    sign_up(client, "Işık")
    table = client.post("/new/", {"variant": "esli"}).url
    room = client.post("/r/new/", {"name": "Perşembe", "variant": "esli"}).url
    rules = RobotFileParser()
    rules.parse(client.get("/robots.txt").text.splitlines())
    private = [table, room, f"/players/{playing_as(client).pk}/", "/history/", "/accounts/"]
    for path in [*private, "/accounts/login/", "/admin/login/", "/accounts/data.json", "/offline/"]:
        assert client.get(path)["X-Robots-Tag"] == "noindex", path
        assert rules.can_fetch("Googlebot", path)
    for path in private:
        page = Page(client.get(path))
        assert "noindex" in page.meta["robots"]
        assert page.canonical is None
    assert all("og:title" in Page(Client().get(path)).meta for path in (table, room))


def test_behind_a_proxy_addresses_begin_with_the_public_one(client, settings):
    settings.BATAK_URL = site = "https://batak.example:8443"
    assert f"Sitemap: {site}/sitemap.xml" in client.get("/robots.txt").text
    assert f"{site}/ar/rules/" in sitemap(client)
    assert Page(client.get("/ar/rules/?utm_source=x")).canonical == f"{site}/ar/rules/"
