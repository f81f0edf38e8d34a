"""Installing is offered after a finished match, until it is answered."""

from playwright.sync_api import expect

# Headless Chromium never invites. Says whether the page held the browser's own banner back.
_INVITE = """() => {
  const event = new Event("beforeinstallprompt", { cancelable: true });
  event.prompt = async () => (window.prompted = true);
  return !dispatchEvent(event);
}"""
_STANDALONE = "Object.defineProperty(navigator, 'standalone', { value: %s, configurable: true })"


def test_the_browsers_invitation_waits_for_a_finished_match(new_player):
    player = new_player().visit("/")
    page, offer = player.page, player.page.locator(".install-offer")
    assert page.evaluate(_INVITE)
    expect(offer).to_be_hidden()

    player.open_table().start().await_turn()
    assert page.evaluate(_INVITE)
    other_tab = player.second_tab().visit("/").page
    other_tab.evaluate(_INVITE)
    expect(other_tab.locator(".install-offer")).to_be_hidden()
    other_tab.close()
    player.play_until()

    player.visit("/")
    expect(offer).to_be_hidden()
    page.evaluate(_INVITE)
    expect(offer.locator("[data-how-to]")).to_be_hidden()
    player.press("[data-install]")
    assert page.evaluate("window.prompted")
    player.visit("/").page.evaluate(_INVITE)
    expect(offer).to_be_hidden()


def test_an_iphone_is_told_how_unless_it_has_installed_or_refused(new_player):
    player = new_player()
    page, offer = player.page, player.page.locator(".install-offer")
    page.add_init_script("localStorage.setItem('batak:finishedMatch', 1)")
    page.add_init_script(_STANDALONE % "location.search === '?installed'")
    player.visit("/?installed")
    expect(offer).to_be_hidden()
    for path in ("/offline/", "/"):
        player.visit(path)
        expect(offer.locator("[data-how-to]")).to_be_visible()
        expect(offer.locator("[data-install]")).to_be_hidden()
    player.press("[data-refuse]")
    expect(offer).to_be_hidden()
    page.reload()
    expect(offer).to_be_hidden()
