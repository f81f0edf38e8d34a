import pytest

from tests.browser.audit import Auditor

pytestmark = pytest.mark.slow


def test_the_open_form_its_refusal_and_every_list_of_rules_pass_the_audit(new_player):
    auditor, player = Auditor(), new_player("ar")
    page = auditor.equip(player.page)
    player.visit("/new/?variant=gommeli&listed=true")
    player.press("[data-more-rules] summary")
    page.check("[name=blind_bury][value=false]")
    page.fill("[name=deals]", "0")
    auditor.check(page, "with more rules")
    player.press("[data-open-table]")
    page.wait_for_selector("[aria-invalid]:focus")
    auditor.check(page, "refused")
    page.fill("[name=deals]", "3")
    with player.connecting():
        player.press("[data-open-table]")
    auditor.check(page, "waiting")
    player.press(".house-mark")
    auditor.check(page, "with the list open")
    player.visit("/")
    auditor.check(page, "with remembered rules and a listed table")
    auditor.report()
