"""Eşli, Koz Maça, Gömmeli and house rules at the offline table."""

import json

import pytest
from playwright.sync_api import expect

from tables.rules.card_sources import Seeded
from tables.rules.record import Record, RecordedDeal, Shuffle, read_record, replay, write_record
from tables.rules.ruleset import ESLI, GOMMELI, RULESETS
from tables.rules.shuffle import commitment_to
from tests.browser.driver import LEGAL
from tests.offline.driver import OfflinePlayer


@pytest.fixture
def player(new_page, site):
    return OfflinePlayer(new_page(reduced_motion="reduce"), site.url)


def saved_after(ruleset, moves):
    """A save in which the player was the first to bid."""
    salt = "," * (ruleset.seats - 1)
    deals = ((seed, Seeded(seed, salt).deal(ruleset, 1)) for seed in map(str, range(100)))
    seed, deal = next((seed, deal) for seed, deal in deals if deal.to_act == 0)
    recorded = RecordedDeal(deal.dealer, deal.hands, tuple(moves.split()))
    shuffle = Shuffle(commitment_to(seed), seed, salt)
    return json.dumps(write_record(Record(ruleset, 1, (recorded,), shuffle)))


def saved_deal(player, variant):
    return replay(read_record(player.saved(variant))).deal


@pytest.mark.parametrize(
    ("variant", "language", "rules"),
    [
        ("esli", "ar", {"min_bid": 7}),
        ("kozmaca", "tr", {"over_limit": 2}),
        ("gommeli", "en", {"blind_bury": False}),
    ],
)
def test_a_match_finishes_with_no_network_and_its_record_verifies(
    new_page, site, variant, language, rules
):
    page = new_page(language, reduced_motion="reduce", service_workers="allow")
    player = OfflinePlayer(page, site.url).visit("/offline/").await_worker()
    page.context.set_offline(True)
    page.reload()
    for game in RULESETS:
        expect(page.locator(f"[data-play-bots={game}]")).to_be_in_viewport(ratio=1)
    player.set_up(variant, deals="١", **rules).play_until()
    record, verified = player.download_record()
    assert (record["format"], record["options"]) == (2, {"deals": 1, **rules})
    assert verified["winners"]
    assert verified["totals"] == player.totals()


def test_house_rules_are_shown_and_last_until_they_are_put_back(player):
    page = player.visit("/offline/").page
    player.set_up("ihaleli", deals="33")
    reason = page.eval_on_selector("[name=deals]", "input => input.validationMessage")
    assert (reason, player.saved_text("ihaleli")) == ("Enter a whole number from 1 to 32.", None)
    page.keyboard.press("Escape")

    options = {"target": 51, "min_bid": 4}
    player.set_up("ihaleli", **options).await_turn()
    page.reload()
    player.press(".house-mark")
    expect(page.locator("#house-rules-dialog li")).to_have_text(["Bids start at 4"])
    page.keyboard.press("Escape")
    player.leave_table().press("[data-game=ihaleli] [data-anew]")
    player.replace_save().await_turn()
    assert player.saved("ihaleli")["options"] == options

    player.leave_table().press("[data-setup]")
    page.check("[name=variant][value=ihaleli]")
    page.click("[data-for=ihaleli] [data-back-to-usual]")
    player.press("#setup .primary")
    assert player.saved("ihaleli")["options"] == options
    player.replace_save().await_turn()
    assert (player.saved("ihaleli")["format"], player.saved("ihaleli")["options"]) == (
        1,
        {"deals": 8},
    )
    expect(page.locator(".house-mark")).to_be_hidden()


def test_a_buried_card_is_saved_and_can_be_taken_back_after_a_reload(player):
    page = player.plant("gommeli", saved_after(GOMMELI, "8 pass pass S")).choose("gommeli").page
    dealt = saved_deal(player, "gommeli")
    player.play(1)
    [card] = saved_deal(player, "gommeli").buried
    page.reload()
    player.press(f"[data-chosen={card}]")
    page.wait_for_selector(f"#hand [data-move={card}]")
    page.reload()
    assert saved_deal(player, "gommeli") == dealt

    chosen = dealt.hands[0][-4:]
    for each in chosen:
        page.press(f"#hand [data-move={each}]", "Enter")
    player.press("[data-bury]")
    page.wait_for_selector("#table[data-phase=play]")
    assert saved_deal(player, "gommeli").buried == chosen
    assert set(player.hand()) == {*dealt.hands[0][:-4], *dealt.kitty}


@pytest.mark.parametrize(
    ("bidding", "hands"), [("8 pass pass pass S", {0, 2}), ("pass pass 8 pass S", {0})]
)
def test_the_player_chooses_the_open_hands_cards_and_a_bot_never_chooses_theirs(
    player, bidding, hands
):
    player.plant("esli", saved_after(ESLI, bidding)).choose("esli")
    chosen_for = []
    for _ in range(2 * len(hands)):
        view = player.await_turn()
        deal = saved_deal(player, "esli")
        offered = player.page.locator(LEGAL).evaluate_all("all => all.map(c => c.dataset.move)")
        assert set(offered) == set(deal.legal())
        chosen_for.append(deal.to_act)
        player.move(view)
    assert sorted(chosen_for) == sorted([*hands] * 2)
