from urllib.parse import quote

import pytest

from tests.scale.visitors import new_member
from tests.store.rows import played, started

pytestmark = pytest.mark.django_db

STUCK_ON = ["),", "\u200f", ".", "...", "،", "؟", "»\u200e.", " ", "\xa0\u2069", "\n", '">', "*"]
STUCK_ON += ["_", "/", "🙂", " come and play", "?", "\ufeff!"]


def arrival(client, link):
    page = client.get("http://testserver" + quote(link, safe="/?=&"), follow=True)
    return page.status_code, page.resolver_match.url_name if page.status_code == 200 else link


def test_every_link_that_is_shared_leads_to_its_page(client):
    member = new_member("Leyla")
    code = played(started([member])).code
    pages = {"table": f"/t/{code}/", "match": f"/m/{code}/", "replay": f"/m/{code}/replay/"}
    pages |= {"profile": f"/players/{member.pk}/", "rules": "/rules/", "home": "/"}
    for name, path in pages.items():
        links = [
            path + STUCK_ON[0],
            path.upper(),
            path.replace("/", "/\u200f"),
            f"{path}?lang=ar),",
        ]
        links += [(path[:-1] or "/") + each for each in STUCK_ON[:3]]
        links += [path + each for each in STUCK_ON] if name in ("table", "home") else []
        for link in links:
            assert arrival(client, link) == (200, name)


def test_the_query_is_kept_without_what_is_stuck_to_it(client):
    member = new_member("Leyla")
    code = played(started([member])).code
    clean = client.get(f"/m/{code}/replay/?deal=1&move=5").context["move"]
    assert (
        client.get(f"/M/{code}/replay?deal=1&move=5),", follow=True).context["move"] == clean == 5
    )
    assert client.get(f"/history/?player={member.pk}%E2%80%8F").status_code == 200
    assert '?lang=ar"' in client.get("/rules/?lang=AR%D8%8C").text


@pytest.mark.parametrize(
    "path", ["/nowhere/),", "/t/nothing/),", "/صفحة", "/.env", "/%2Fother.invalid/),"]
)
def test_a_link_to_nothing_is_still_not_found(client, path):
    assert client.get(path, follow=True).status_code == 404


@pytest.mark.parametrize("path", ["/%5Cother.invalid", "/%09/other.invalid", "/%2F%2Frules."])
def test_a_mended_link_stays_on_the_site(client, path):
    assert client.get(path)["Location"] in ("/", "/rules/")


def test_a_form_is_not_sent_on_to_a_guess(client):
    assert client.post("/play/),", {"variant": "classic"}).status_code == 404
