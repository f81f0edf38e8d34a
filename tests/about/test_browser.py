"""A site with a long name, as someone who has found it in Turkish sees it."""

import pytest

from tests.browser.audit import Auditor
from tests.harness.server import Server

pytestmark = pytest.mark.slow
NAME = '<b>Ali & "Co"</b> مقهى ' + "W" * 37
CONTACT = "https://kahve.example/" + "iletisim" * 12


@pytest.fixture(scope="module")
def server():
    with Server({"BATAK_SITE_NAME": NAME, "BATAK_CONTACT": CONTACT}) as server:
        yield server


def test_a_long_name_and_contact_fit_the_narrowest_phone(server, new_page):
    auditor = Auditor()
    page = auditor.equip(new_page(viewport={"width": 320, "height": 568}))
    for path in ("/tr/", "/ar/about/", "/en/privacy/", "/offline/"):
        page.goto(server.url + path)
        assert page.inner_text(".brand") == NAME
        assert page.evaluate("document.documentElement.scrollWidth") == 320, path
        auditor.check(page)
    auditor.report()


def test_a_guest_arrives_in_turkish_switches_and_deletes_their_data(server, new_player):
    player = new_player("en", server).visit("/tr/")
    page = player.page
    player.press("[data-play-bots=ihaleli]")
    page.wait_for_selector("html[lang=tr] #table")
    player.visit("/tr/").press("footer a[href='/tr/privacy/']")
    page.wait_for_url("**/tr/privacy/")
    player.press("button[value=ar]")
    page.wait_for_url("**/ar/privacy/")
    player.press("#your-data a[href$='/delete/']")
    player.press("html[lang=ar] [data-delete]")
    page.wait_for_selector(".message.success")
    assert server.sql("select id from accounts_player") == []


def test_without_a_network_a_prefixed_page_leads_to_its_offline_twin(server, new_page):
    page = new_page(service_workers="allow")
    page.goto(f"{server.url}/tr/")
    page.wait_for_function("() => navigator.serviceWorker.controller")
    server.stop()
    try:
        page.goto(f"{server.url}/tr/puzzles/")
        assert page.url == f"{server.url}/offline/puzzles/"
        assert page.get_attribute("html", "lang") == "tr"
    finally:
        server.start()
