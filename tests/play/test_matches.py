"""Whole matches, from the first tap to a record that checks out."""

import time

import pytest
from playwright.sync_api import expect


def salt_of(record):
    return record["shuffle"]["salt"].split(",")


def finish_together(friends):
    deadline = time.monotonic() + 120
    while {friend.move_if_asked()["phase"] for friend in friends} != {"over"}:
        assert time.monotonic() < deadline


@pytest.mark.parametrize(
    ("variant", "language"),
    [
        pytest.param("classic", "ar", marks=pytest.mark.smoke),
        ("ihaleli", "en"),
        pytest.param("esli", "ar", marks=pytest.mark.slow),
        pytest.param("kozmaca", "tr", marks=pytest.mark.slow),
        pytest.param("gommeli", "en", marks=pytest.mark.slow),
    ],
)
def test_a_guest_on_a_phone_finishes_a_match_from_one_tap(new_player, variant, language):
    guest = new_player(language).play_bots(variant)
    seat = int(guest.play_until()["seat"])

    record, verified = guest.download_record()
    expect(guest.page.locator("html")).to_have_attribute("lang", language)
    assert verified["totals"] == guest.totals()
    assert salt_of(record)[seat] == guest.sent_values("nonce")[0]
    assert len(guest.sent_values("move")) >= 14 * len(record["deals"])
    assert (record["variant"], guest.page.viewport_size) == (variant, {"width": 360, "height": 640})


@pytest.mark.slow
def test_four_friends_finish_esli_under_a_house_rule(new_player):
    host = new_player().visit("/new/?variant=esli")
    host.press("[data-more-rules] summary")
    host.page.check("[data-for=esli] [name=min_bid][value='7']")
    host.page.fill("[name=deals]", "2")
    with host.connecting():
        host.press("[data-open-table]")
    friends = [host]
    for language in ("ar", "en", "tr"):
        friends.append(new_player(language).visit(host.page.url))
        expect(host.page.locator(".seating .empty")).to_have_count(4 - len(friends))
    host.start()
    finish_together(friends)

    record, verified = host.download_record()
    assert (record["format"], record["options"]) == (2, {"deals": 2, "min_bid": 7})
    assert {deal["contract"] for deal in verified["deals"]} == {6}
    assert verified["winners"] in ([0, 2], [1, 3])
    assert [friend.totals() for friend in friends] == [verified["totals"]] * 4


def test_four_friends_gather_finish_and_rematch_while_a_fifth_watches(new_player):
    host = new_player().open_table("ihaleli", length=1)
    link = host.page.input_value("#link")
    friends = [host]
    for language in ("ar", "en", "tr"):
        friends.append(new_player(language).visit(link))
        expect(friends[-1].page.locator("#table[data-seat]")).to_be_attached()
        expect(host.page.locator(".seating .empty")).to_have_count(4 - len(friends))
    watcher = new_player(phone=False).visit(f"{link}&watch")
    host.start()
    expect(watcher.page.locator("#door [data-join-line]")).to_be_visible()
    assert watcher.hand() == []

    finish_together(friends)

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
