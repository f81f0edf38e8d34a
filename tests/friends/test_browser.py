"""A tea break and a lost seat at a private table, in browsers."""

import re

import pytest
from playwright.sync_api import expect

from tests.chat.test_browser import two_at_a_table

pytestmark = pytest.mark.slow


def test_a_tea_break_starts_when_the_other_agrees_and_ends_when_both_are_back(new_player):
    host, friend = two_at_a_table(new_player)
    host.press("[data-opens=menu]")
    host.press("#menu [data-send=tea]")
    expect(host.page.locator("#company")).to_contain_text("Waiting for")
    friend.press("[data-send=tea_yes]")
    expect(host.page.locator("#break-title")).to_have_text("Tea break", use_inner_text=True)
    host.page.reload()
    host.press("[data-send=resume]")
    expect(host.page.locator("[data-send=resume]")).to_be_hidden()
    expect(friend.page.locator("#break-left")).to_have_text(re.compile("^(1:00|0:5)"))
    friend.page.click("[data-send=resume]")
    expect(host.page.locator(".break")).to_be_hidden()


def test_a_link_opened_in_a_chat_app_and_then_in_a_browser_ends_in_one_seat(new_player):
    host = new_player().open_table("esli")
    in_app, browser = new_player(), new_player()
    for each in (in_app, browser):
        each.visit(host.page.url).page.wait_for_selector("#table[data-seat]")
        each.page.fill("#own-name", "Ali")
        with each.page.expect_event("load"):
            each.page.keyboard.press("Enter")
    browser.press("[data-namesake]")
    host.press("[data-send=give_seat]")
    browser.page.wait_for_selector("#table[data-seat='2']")
    expect(host.page.locator("#room .who bdi", has_text="Ali")).to_have_count(1)
    expect(in_app.page.locator("#table[data-seat]")).to_have_count(0)
