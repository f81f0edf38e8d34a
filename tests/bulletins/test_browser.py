"""A notice that one process stores reaches pages that are open on another."""

import subprocess

import pytest

from tables.bulletins.models import LONGEST_TEXT
from tests.browser.audit import Auditor
from tests.cluster.workers import started_together
from tests.harness.client import PASSWORD, Visitor
from tests.harness.server import BATAK, site_environment

pytestmark = pytest.mark.slow
LIST = "/admin/tables/bulletin/"
NOTICE = "#bulletin .bulletin"
LONGEST = ("The site restarts at 22:00 for an upgrade. Your match will wait. " * 3)[:LONGEST_TEXT]
# Controls and cards that are off the screen, under the notice, or behind something else.
OBSCURED = """() => {
  const top = document.getElementById("bulletin").getBoundingClientRect().bottom;
  return [...document.querySelectorAll("#hand .card, #choices button, .bar button, .trick .card")]
    .filter((each) => {
      const box = each.getBoundingClientRect();
      const hit = document.elementFromPoint(box.x + box.width * 0.3, box.y + box.height * 0.3);
      const covered = each.matches("button") && !each.contains(hit);
      return box.width && (box.top < top || box.top + 44 > innerHeight || covered);
    })
    .map((each) => each.outerHTML);
}"""


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    """With no Redis between them."""
    database = tmp_path_factory.mktemp("notices") / "batak.db"
    shared = {"DATABASE_URL": f"sqlite:///{database}", "BATAK_CLOCK_SCALE": 50}
    with started_together(shared, shared) as both:
        yield both


@pytest.fixture(scope="module")
def admin(servers):
    env = servers[0].env | {"DJANGO_SUPERUSER_PASSWORD": PASSWORD}
    subprocess.run(
        [*BATAK, "createsuperuser", "--noinput", "--username", "Patron", "--email", ""],
        env=site_environment(servers[0].data_dir, env),
        check=True,
    )
    return Visitor(servers[0].url).sign_in("Patron")


@pytest.fixture
def post(admin, servers):
    def add(**fields):
        assert admin.post(f"{LIST}add/", **fields) == LIST

    yield add
    withdraw(admin, servers)


def withdraw(admin, servers):
    [(latest,)] = servers[0].sql("select max(id) from tables_bulletin")
    admin.post(LIST, action="withdraw", _selected_action=latest)


def wait_for_text(page, text):
    page.locator(NOTICE, has_text=text).wait_for()


def test_it_comes_and_goes_with_no_reload(servers, admin, post, new_player):
    table = new_player("ar", servers[1]).play_bots()
    waiting, room = new_player("tr", servers[1]).open_table(), new_player("en", servers[1])
    room.visit("/r/new/").page.fill("[name=name]", "Friday")
    with room.connecting():
        room.page.press("[name=name]", "Enter")
    pages = {"سنعود": table.page, "Bakım": waiting.page, "Restart": room.page}
    for page in pages.values():
        page.evaluate("window.notReloaded = true")
        assert page.locator("#bulletin[role=status]").count() == 1

    post(text_en="Restart", text_ar="سنعود", text_tr="Bakım")
    for text, page in pages.items():
        wait_for_text(page, text)
    withdraw(admin, servers)
    for page in pages.values():
        page.wait_for_selector(NOTICE, state="detached")

    post(text_en="Again")
    for page in pages.values():
        wait_for_text(page, "Again")
    servers[0].sql("update tables_bulletin set ends_at = '2020-01-01 00:00:00'")
    for page in pages.values():
        page.wait_for_selector(NOTICE, state="detached")
        assert page.evaluate("window.notReloaded")


def test_dismissing_lasts_until_the_next_notice(servers, post, new_player):
    player = new_player("en", servers[1]).play_bots()
    post(text_en="First")
    wait_for_text(player.page, "First")
    player.press(f"{NOTICE} button")
    player.page.wait_for_selector(NOTICE, state="hidden")
    player.page.reload()
    player.page.wait_for_selector(f"{NOTICE}[data-pushed]", state="attached")
    assert player.page.is_hidden(NOTICE)
    post(text_en="Second")
    wait_for_text(player.page, "Second")


def test_one_that_ends_while_the_server_is_down_goes(servers, admin, post, new_player):
    player = new_player("en", servers[1]).play_bots()
    post(text_en="Upgrading")
    wait_for_text(player.page, "Upgrading")
    servers[1].stop()
    withdraw(admin, servers)
    assert player.page.is_visible(NOTICE)
    servers[1].start()
    player.page.wait_for_selector(NOTICE, state="detached", timeout=60_000)


@pytest.mark.parametrize(
    ("language", "game", "width", "height"),
    [("en", "classic", 320, 568), ("ar", "gommeli", 320, 568), ("tr", "esli", 360, 640)],
)
def test_the_longest_hides_no_card_or_control(
    servers, post, new_player, language, game, width, height
):
    player, auditor = new_player(language, servers[1]), Auditor()
    auditor.equip(player.page).set_viewport_size({"width": width, "height": height})
    player.play_bots(game)
    post(text_en=LONGEST)
    wait_for_text(player.page, "upgrade")
    player.await_turn()
    assert player.page.evaluate(OBSCURED) == []
    player.reach_first_card()
    assert player.page.evaluate(OBSCURED) == []
    auditor.check(player.page)
    auditor.report()
