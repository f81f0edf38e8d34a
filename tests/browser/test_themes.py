"""Light or dark: the system's, until one is chosen."""

from playwright.sync_api import expect

# Nothing can be painted before there is a body.
_NOTE_FIRST_THEME = """
new MutationObserver(() => {
  if (document.body) window.firstTheme ??= document.documentElement.dataset.theme ?? "none";
}).observe(document, { childList: true, subtree: true });
"""


def test_the_theme_follows_the_system_until_one_is_chosen(new_player):
    guest = new_player(color_scheme="dark")
    page, root = guest.page, guest.page.locator("html")
    page.add_init_script(_NOTE_FIRST_THEME)
    guest.play_bots().await_turn()
    expect(root).to_have_css("color-scheme", "dark only")
    page.emulate_media(color_scheme="light")
    expect(root).to_have_css("color-scheme", "light only")

    other_tab = page.context.new_page()
    other_tab.emulate_media(color_scheme="light")
    other_tab.goto(f"{guest.url}/rules/")
    guest.press("[data-opens=menu]")
    page.get_by_label("Dark").check()
    expect(root).to_have_css("color-scheme", "dark only")
    expect(other_tab.locator("html")).to_have_css("color-scheme", "dark only")
    page.reload()
    assert page.evaluate("firstTheme") == "dark"

    guest.press("[data-opens=menu]")
    expect(page.get_by_label("Dark")).to_be_checked()
    page.get_by_label("Auto").check()
    expect(root).to_have_css("color-scheme", "light only")
