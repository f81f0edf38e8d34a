import pytest
from playwright.sync_api import expect

OPEN_HAND = "No open hand: partners play their own cards"


def choose_hidden_hands(page):
    page.get_by_label("Eşli Batak").check()
    page.get_by_text("More rules").click()
    expect(page.get_by_role("group", name="Bury before seeing the kitty")).to_have_count(0)
    page.get_by_role("group", name="Partner’s hand lies open").get_by_label("No").check()


@pytest.mark.smoke
def test_rules_are_chosen_shown_to_a_spectator_remembered_and_put_back(new_player):
    host = new_player().visit("/")
    page = host.page
    host.press("[data-more-rules]")
    page.get_by_text("More rules").click()
    choose_hidden_hands(page)
    page.fill("[name=target]", "61")
    with host.connecting():
        host.press("[data-open-table]")

    spectator = new_player("tr").page
    spectator.goto(page.url)
    spectator.tap(".house-mark")
    expect(spectator.locator("dialog [data-house-rules] li")).to_have_count(2)
    expect(spectator.locator("dialog [data-house-rules]")).to_contain_text("Açık kâğıt yok")

    host.visit("/")
    expect(page.locator("[data-play-bots=esli]")).to_contain_text("Your rules")
    host.press("[data-play-bots=esli]")
    host.press(".house-mark")
    expect(page.locator("dialog [data-house-rules] li")).to_have_text(["First to 61", OPEN_HAND])

    host.visit("/new/?variant=esli")
    expect(page.get_by_text(OPEN_HAND)).to_be_visible()
    page.get_by_role("button", name="Back to the usual rules").click()
    expect(page.get_by_text(OPEN_HAND)).to_be_hidden()
    with host.connecting():
        host.press("[data-open-table]")
    expect(page.locator(".share")).to_contain_text("8 deals")
    expect(page.locator(".house-mark")).to_have_count(0)


def test_the_form_works_without_scripts(new_player, site):
    page = new_player(java_script_enabled=False).page
    page.goto(f"{site.url}/new/")
    choose_hidden_hands(page)
    page.get_by_role("textbox", name="Number of deals").fill("99")
    page.click("[data-open-table]")
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 32")
    page.get_by_role("textbox", name="Number of deals").fill("2")
    page.click("[data-open-table]")
    expect(page.locator(".share")).to_contain_text("2 deals")
    expect(page.locator(".share [data-house-rules]")).to_have_text(OPEN_HAND)


def test_going_back_to_the_form_finds_each_game_as_it_was_left(new_player):
    player = new_player().visit("/new/?variant=ihaleli")
    page = player.page
    page.fill("[name=deals]", "5")
    choose_hidden_hands(page)
    page.fill("[name=deals]", "3")
    player.visit("/preferences/")
    page.go_back()
    expect(page.locator("[name=deals]")).to_have_value("3")
    expect(page.locator("[name=open_hand][value=false]")).to_be_checked()
    page.get_by_label("İhaleli Batak").check()
    expect(page.locator("[name=deals]")).to_have_value("5")
