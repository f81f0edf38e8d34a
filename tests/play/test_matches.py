"""Whole matches, from the first tap to a record that checks out."""

import time

import pytest
from playwright.sync_api import expect


def salt_of(record):
    return record["shuffle"]["salt"].split(",")


@pytest.mark.parametrize(
    ("variant", "language"),
    [pytest.param("classic", "ar", marks=pytest.mark.smoke), ("ihaleli", "en")],
)
def test_a_guest_on_a_phone_finishes_a_match_from_one_tap(new_player, variant, language):
    guest = new_player(language).play_bots(variant)
    seat = int(guest.play_until()["seat"])

    record, verified = guest.download_record()
    expect(guest.page.locator("html")).to_have_attribute("lang", language)
    assert verified["totals"] == guest.totals()
    assert salt_of(record)[seat] == guest.sent_values("nonce")[0]
    assert len(guest.sent_values("move")) >= 14 * len(record["deals"])


def test_four_friends_gather_finish_and_rematch_while_a_fifth_watches(new_player):
    host = new_player().open_table("ihaleli", length=1)
    link = host.page.input_value("#link")
    friends = [host]
    for language in ("ar", "en", "tr"):
        friends.append(new_player(language).visit(link))
        expect(friends[-1].page.locator("#table[data-seat]")).to_be_attached()
        expect(host.page.locator(".seating .empty")).to_have_count(4 - len(friends))
    watcher = new_player(phone=False).visit(link)
    host.start()
    expect(watcher.page.locator(".watching")).to_be_visible()
    assert watcher.hand() == []

    deadline = time.monotonic() + 120
    while {friend.move_if_asked()["phase"] for friend in friends} != {"over"}:
        assert time.monotonic() < deadline

    record, verified = host.download_record()
    assert [viewer.totals() for viewer in (*friends, watcher)] == [verified["totals"]] * 5
    nonces = {int(friend.look()["seat"]): friend.sent_values("nonce")[0] for friend in friends}
    assert salt_of(record) == [nonces[seat] for seat in range(4)]

    for friend in friends:
        if friend is not host:
            friend.page.reload()
        with friend.page.expect_navigation():
            friend.press("[data-rematch]")
    assert {friend.page.url for friend in friends} == {host.page.url} != {link}
    with watcher.page.expect_navigation():
        watcher.page.get_by_text("Watch the rematch").click()
    assert watcher.page.url == host.page.url
    expect(host.page.locator(".seating .empty")).to_have_count(0)
