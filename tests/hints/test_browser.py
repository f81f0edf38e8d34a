from playwright.sync_api import expect


def take_hint(player):
    page, version = player.page, player.look()["version"]
    player.press("[data-hint]")
    advice = page.locator("#advice [data-suggests]")
    expect(advice).to_contain_text("ا")
    marked = page.locator("[aria-describedby=advice][aria-disabled=false]")
    expect(marked).to_have_attribute("data-move", advice.get_attribute("data-suggests"))
    box, felt, hand = (each.bounding_box() for each in (advice, *map(page.locator, SIDES)))
    assert felt["y"] + felt["height"] <= box["y"] <= hand["y"] - box["height"]
    assert player.look()["version"] == version


SIDES = (".felt", "#hand")


def test_a_guest_takes_a_hint_for_a_bid_a_trump_and_a_card_in_arabic(new_player):
    player = new_player("ar").play_bots()
    player.await_turn()
    take_hint(player)
    for phase, choice in (("trump", "[data-move='13']"), ("play", "[aria-describedby=advice]")):
        player.press(choice)
        player.press(choice)
        player.page.wait_for_selector(f"#table[data-phase={phase}][data-mine]")
        expect(player.page.locator("#advice p, [aria-describedby=advice]")).to_have_count(0)
        take_hint(player)


def test_one_hint_marks_all_four_cards_to_bury(new_player):
    player = new_player("tr").play_bots("gommeli")
    for choice in ("[data-move='16']", "[data-move=S]"):
        player.await_turn()
        player.press(choice)
        player.press(choice)
        player.page.wait_for_selector(choice, state="detached")
    player.page.wait_for_selector("#table[data-phase=bury][data-mine]")
    player.press("[data-hint]")
    marked = player.page.locator("#hand [aria-describedby=advice]")
    expect(marked).to_have_count(4)
    cards = player.page.get_attribute("#advice p", "data-suggests").split()
    for card in cards:
        expect(marked).to_have_count(4)
        player.press(f"#hand [data-move={card}]")
    player.press("button[data-bury]")
    player.page.wait_for_selector("#table[data-phase=play]")
    assert set(cards).isdisjoint(player.hand())
