"""A page that reaches its table slowly, and what the shuffle check then says."""

from contextlib import closing

from tests.harness.client import Visitor
from tests.history.test_shuffle_check import expect_verdict


def finish_in_a_browser(new_player, site, host, code):
    player = new_player()
    cookies = [{"name": each.name, "value": each.value, "url": site.url} for each in host.cookies]
    player.page.context.add_cookies(cookies)
    player.visit(f"/t/{code}/").play_until()
    return player.visit(f"/m/{code}/").page


def dealt(site, nonce=None):
    host = Visitor(site.url)
    code = host.open_table(deals=1, relaxed="true")
    with closing(host.connect(code)) as page:
        page.send("start")
        if nonce:
            page.send("nonce", nonce=nonce)
        page.wait_for(lambda page: page.phase != "waiting")
    return host, code


def test_a_page_that_connects_after_the_deal_is_told_that_its_number_was_late(new_player, site):
    page = finish_in_a_browser(new_player, site, *dealt(site))
    expect_verdict(page, "late", "Your random number was not used")


def test_a_second_browser_raises_no_alarm_over_the_first_ones_number(new_player, site):
    page = finish_in_a_browser(new_player, site, *dealt(site, nonce="c0ffee"))
    expect_verdict(page, "unwitnessed", "the browser that you played in")
