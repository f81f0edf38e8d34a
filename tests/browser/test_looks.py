"""Languages, colours, names, and things that must not lie on each other."""

import pytest
from django.conf import settings
from playwright.sync_api import expect

_SUITS = """(cards) => Object.fromEntries(cards.map((card) => {
  const { backgroundColor, maskImage } = getComputedStyle(card, "::before");
  return [card.dataset.move[0], { colour: backgroundColor, shape: maskImage }];
}))"""


def places(player):
    """The seats' avatars and the held cards, from left to right."""
    return player.page.locator(".edge, #hand .card").evaluate_all(
        """(all) => all.map((element) => {
          const { x, width } = element.getBoundingClientRect();
          const name = element.id || element.querySelector(".avatar").dataset.face;
          return [name, Math.round((x + width / 2) / 2)];
        })"""
    )


def test_switching_to_arabic_mid_match_keeps_the_hand_and_mirrors_no_seat(new_player):
    guest = new_player().play_bots()
    guest.reach_first_card()
    before = places(guest)
    guest.press("[data-opens=menu]")
    with guest.page.expect_navigation():
        guest.press("button[name=language][value=ar]")
    guest.page.wait_for_load_state("networkidle")
    expect(guest.page.locator("html")).to_have_attribute("dir", "rtl")
    assert places(guest) == before
    assert guest.page.text_content("button[name=language][value=en]") == "English"

    guest.move(guest.await_turn())
    assert guest.await_turn()["cards"] == 12
    expect(guest.page.locator("#prompt")).to_contain_text("دورك")


def test_suits_differ_in_shape_and_on_request_in_colour(new_player):
    guest = new_player()

    def looks(feature):
        suits = guest.page.locator("#hand .card").evaluate_all(_SUITS)
        return len({suit[feature] for suit in suits.values()})

    guest.play_bots().await_turn()
    while len({card[0] for card in guest.hand()}) < 4:
        guest = new_player().play_bots()
        guest.await_turn()
    assert (looks("shape"), looks("colour")) == (4, 2)
    guest.press("[data-opens=menu]")
    guest.page.get_by_label("Four-colour deck").check()
    guest.page.reload()
    assert looks("colour") == 4


def test_a_name_that_looks_like_markup_stays_text(new_player):
    name = "<b>{x}</b> &amp;"
    host = new_player().open_table()
    friend = new_player().visit(host.page.url)
    friend.press("#room a[href*='/accounts/name/']")
    friend.page.fill("[name=name]", name)
    with friend.page.expect_navigation():
        friend.press("form.panel .primary")
    host.start()
    expect(host.page.locator(".plate bdi", has_text=name)).to_have_text(name)
    expect(host.page.locator(".plate bdi b")).to_have_count(0)
    while not host.page.locator(".last-trick li").count():
        assert host.move_if_asked()["phase"] != "over"
        friend.move_if_asked()
    assert name in host.page.locator(".last-trick bdi").all_text_contents()


def test_the_last_trick_is_one_tap_away_and_survives_a_reload(new_player):
    player = new_player().play_bots()
    for cards_left in (12, 11):
        player.play_until(lambda view, left=cards_left: view["cards"] == left)
        played = player.sent_values("move")[-1]
        expect(player.page.locator(f".last-trick [data-card={played}]")).to_have_count(1)
    player.page.reload()
    player.press("[data-opens=last-trick-dialog]")
    expect(player.page.locator(f".last-trick li:has([data-card={played}])")).to_contain_text(
        "Guest"
    )
    expect(player.page.locator(".last-trick .card")).to_have_count(4)
    expect(player.page.locator(".last-trick .won")).to_have_count(1)


def test_a_declarer_sees_their_bid_on_their_plate_while_naming_the_trump(new_player):
    player = new_player().play_bots("esli")
    while (view := player.await_turn())["phase"] != "trump":
        # Unless a bot has said it first, in which case the next deal gives another chance.
        highest = player.page.locator("[data-move='13'][aria-disabled=false]")
        if highest.count():
            player.answered(view)
            highest.tap()
            highest.tap()
        else:
            player.move(view)
    expect(player.page.locator("#edge-bottom .goal b")).to_be_visible()
    expect(player.page.locator("#edge-bottom .goal b")).to_have_text("13")
    expect(player.page.locator("#edge-bottom .call")).to_be_hidden()


@pytest.mark.slow
@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_the_narrowest_waiting_room_shows_its_start_and_no_scores(new_player, language):
    host = new_player(language, viewport={"width": 320, "height": 568}).open_table("esli")
    expect(host.page.locator("[data-send=start]")).to_be_in_viewport(ratio=1)
    expect(host.page.locator("#sheet-tool")).to_be_hidden()
    expect(host.start().page.locator("#sheet-tool")).to_be_visible()


def test_a_latecomer_is_announced_under_a_tip(new_player):
    host = new_player().visit("/new/?variant=classic")
    host.page.check(".clocks[data-for=classic] [value='120']")
    with host.connecting():
        host.press("[data-open-table]")
    host.start().await_turn()
    expect(host.page.locator(".pointer")).to_be_visible()
    new_player().visit(host.page.url)
    # Its stylesheet comes with the first announcement.
    expect(host.page.locator("#company")).to_have_css("position", "absolute")
    tip, told = (host.page.locator(each).bounding_box() for each in (".pointer", "#company"))
    assert told["y"] >= tip["y"] + tip["height"]
