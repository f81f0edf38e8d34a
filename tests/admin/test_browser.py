"""An operator at work."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.harness.server import BATAK, site_environment

PASSWORD = "a kettle on the stove"


@pytest.fixture(scope="module")
def first_admin(site):
    subprocess.run(
        [*BATAK, "createsuperuser", "--noinput", "--username", "Patron", "--email", ""],
        env=site_environment(site.data_dir, {**site.env, "DJANGO_SUPERUSER_PASSWORD": PASSWORD}),
        check=True,
    )
    return "Patron"


@pytest.fixture
def admin_page(new_page, site, first_admin):
    def sign_in(language, phone):
        page = new_page(language, phone)
        page.goto(f"{site.url}/admin/")
        page.fill("[name=username]", first_admin)
        page.fill("[name=password]", PASSWORD)
        page.click("[type=submit]")
        page.wait_for_selector(".figures")
        return page

    return sign_in


def test_an_admin_bans_a_reported_player_in_mid_match_and_the_table_carries_on(
    new_player, admin_page
):
    admin = admin_page("en", phone=False)
    host, rude = new_player(), new_player("ar").sign_up("مشاغب")
    host.open_table("ihaleli")
    with rude.page.expect_websocket():
        rude.visit(host.page.url)
    expect(host.page.locator("#table")).to_contain_text("مشاغب")
    sockets = []
    rude.page.on("websocket", lambda socket: sockets.append(socket))
    rude.page.reload()
    host.start()
    while not 0 < rude.look()["cards"] < 12:
        for player in (host, rude):
            player.move_if_asked()

    form = host.page.context.new_page()
    form.goto(host.page.url + "report/1/")
    form.check("[value=conduct]")
    form.get_by_role("button", name="Send report").click()
    expect(form.locator("h1")).to_have_text("Thank you")
    form.close()

    admin.reload()
    admin.get_by_role("link", name="Reports to handle").click()
    admin.get_by_role("link", name="مشاغب").click()
    admin.get_by_role("button", name="Ban").click()
    assert not sockets[-1].is_closed()
    playing_on = sockets[-1]
    admin.click("[name=confirmed]")
    expect(admin.locator(".messagelist")).to_contain_text("Banned")
    if not playing_on.is_closed():
        playing_on.wait_for_event("close")

    host.play_until()
    record, _verdict = host.download_record()
    assert record["deals"][0]["automatic"]
    assert rude.page.request.get(host.page.url).status == 403


@pytest.mark.slow
def test_an_admin_on_a_phone_ends_a_table_in_arabic_and_its_player_is_told(new_player, admin_page):
    admin, player = admin_page("ar", phone=True), new_player().play_bots()
    player.await_turn()
    admin.get_by_role("link", name="مباريات جارية").tap()
    admin.fill("#searchbar", player.page.url)
    with admin.expect_navigation():
        admin.press("#searchbar", "Enter")
    assert admin.evaluate("document.documentElement.scrollWidth") <= 360
    admin.tap("#result_list tbody th a")
    admin.tap("[value=end]")
    admin.tap("[name=confirmed]")
    expect(player.page.locator("#next").get_by_text("ended without a result")).to_be_visible()
