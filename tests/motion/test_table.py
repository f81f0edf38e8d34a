"""What a table shows and sounds, noted as the page starts each animation and sound."""

from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.harness.node import run_script
from tests.harness.server import Server
from tests.offline.driver import OfflinePlayer

pytestmark = pytest.mark.slow

WITNESS = Path(__file__).parents[1] / "browser" / "witness.js"
KEYFRAME_FIELDS = {"offset", "computedOffset", "easing", "composite"}


@pytest.fixture(scope="module")
def brisk():
    """The pauses are long enough for a trick to be gathered."""
    with Server({"BATAK_PAUSE_SCALE": 0.05}) as server:
        yield server


@pytest.fixture(scope="module")
def names():
    """Each sound's name, by its length."""
    tracks = run_script(Path(__file__).with_name("samples.js"), None)["tracks"]
    by_length = {len(track): name for name, track in tracks.items()}
    assert len(by_length) == len(tracks)
    return by_length


class Witness(OfflinePlayer):
    def __init__(self, page, url, names):
        super().__init__(page, url)
        self._names = names
        page.add_init_script(path=WITNESS)

    def start_match(self, offline=False):
        return self.visit("/offline/").choose("classic") if offline else self.play_bots()

    def heard(self):
        """The sounds since this was last asked."""
        return Counter(self._names[length] for length in self.page.evaluate("heard.splice(0)"))

    def seen(self):
        return self.page.evaluate("seen.splice(0)")

    def await_sounds(self):
        """Switching sound on gives a sample, once every sound has been made."""
        self.press("#speaker")
        self.heard()
        self.press("#speaker")
        self.page.wait_for_function("() => heard.length")

    def on_the_felt(self):
        """How many cards of an unfinished trick lie there."""
        return self.page.locator("#table:not([data-taker]) .slot .card").count()


@pytest.fixture
def new_witness(new_page, brisk, names):
    return lambda server=brisk, **options: Witness(new_page(**options), server.url, names)


def trumpings(plays, trump):
    """How many of a trick's cards are the best trump so far on a plain lead."""
    ranks = ["23456789TJQKA".index(card[1]) for card in plays if card[0] == trump]
    best = sum(rank == max(ranks[: index + 1]) for index, rank in enumerate(ranks))
    return 0 if plays[0][0] == trump else best


@pytest.mark.parametrize("offline", [False, True], ids=["live", "offline"])
def test_a_deal_is_seen_and_heard_card_by_card_and_a_reload_repeats_nothing(new_witness, offline):
    guest = new_witness().start_match(offline)
    page = guest.page
    guest.reach_first_card()
    opening = guest.seen()
    assert sum(each["id"].startswith("c") for each in opening) == 13
    assert sum(each["what"] == "card back" for each in opening) >= 13
    assert sum(each["what"] == "medal" for each in opening) == 1

    page.reload()
    guest.await_turn()
    assert (guest.seen(), guest.heard()["card"]) == ([], 0)
    guest.await_sounds()
    guest.heard()

    trump = page.get_attribute("#trump [data-suit]", "data-suit")
    earlier, tricks = guest.on_the_felt(), []
    while (view := guest.await_turn())["cards"] > 1 or not tricks:
        guest.move(view)
        guest.await_turn()
        plays = page.get_attribute("[data-plays]", "data-plays")
        tricks.append([play.split(":")[1] for play in plays.split()])
    page.wait_for_selector(".stage:not([data-paused]) .flying:empty", state="attached")
    felt = page.evaluate(_UNFINISHED)
    slaps = sum(trumpings(trick, trump) for trick in [*tricks, felt] if trick)
    slaps -= trumpings(tricks[0][:earlier], trump) if earlier else 0
    cards = 4 * len(tricks) + len(felt) - earlier

    heard, seen = guest.heard(), guest.seen()
    assert (heard["card"], heard["slap"]) == (cards - slaps, slaps)
    assert heard["gather"] == heard["turn"] == len(tricks) == 12
    assert sum(each["id"].startswith("p") for each in seen) == cards
    assert sum(each["what"] == "ring" for each in seen) == slaps
    moved = {name for each in opening + seen for name in each["properties"]}
    assert moved - KEYFRAME_FIELDS <= {"transform", "rotate", "opacity"}


# The cards before the viewer's own, in the order of play.
_UNFINISHED = """() => {
  if (document.querySelector("[data-taker]")) return [];
  const seat = (card) => document.querySelector(
    `${card.parentElement.id.replace("played", "#seat")} [data-seat]`).dataset.seat;
  const cards = [...document.querySelectorAll(".slot .card")];
  return cards.sort((a, b) => seat(a) - seat(b)).map((card) => card.dataset.card);
}"""


def test_reduced_motion_moves_nothing_and_a_hidden_tab_sounds_only_turns(new_witness):
    # Alone with bots, a match would wait for a hidden tab.
    guest = new_witness(reduced_motion="reduce").open_table()
    friend = new_witness(reduced_motion="reduce").visit(guest.page.url)
    friend.page.wait_for_selector("#table[data-seat]")
    guest.await_sounds()
    guest.heard()

    def play_down_to(cards):
        while not 0 < guest.move_if_asked()["cards"] <= cards:
            friend.move_if_asked()

    guest.page.evaluate("hide(true)")
    guest.start()
    play_down_to(11)
    assert set(guest.heard()) == {"turn"}
    guest.page.evaluate("hide(false)")
    play_down_to(9)
    assert guest.heard()["gather"]
    assert guest.seen() == []


def test_the_speaker_follows_the_preference_and_silence_is_remembered(new_witness):
    guest = new_witness().start_match()
    guest.reach_first_card()
    speaker = guest.page.locator("#speaker")
    expect(speaker).to_have_attribute("aria-pressed", "true")
    box = speaker.bounding_box()
    assert min(box["width"], box["height"]) >= 44
    guest.press("#speaker")
    expect(guest.page.locator("[data-preference=sound]")).not_to_be_checked()
    guest.page.reload()
    expect(speaker).to_have_attribute("aria-pressed", "false")
    guest.play(2)
    assert guest.heard() == {}
    guest.second_tab().visit("/preferences/").page.check("[data-preference=sound]")
    expect(speaker).to_have_attribute("aria-pressed", "true")


def test_a_card_takes_a_tap_where_it_will_lie_while_it_is_being_dealt(new_witness):
    guest = new_witness()
    page = guest.visit("/offline/").page
    # With time stopped for animations, the deal lasts until it is interrupted.
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    guest.choose("classic")
    page.wait_for_selector(".flying .back", state="attached")
    card = page.locator("#hand .card").last
    expect(card).to_have_css("opacity", "0")
    box = card.bounding_box()
    page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    expect(page.locator("#notice p")).to_be_attached()
    expect(card).to_have_css("opacity", "1")


def test_my_last_five_seconds_tick_and_the_match_ends_with_a_phrase(new_witness):
    with Server({"BATAK_PAUSE_SCALE": 0, "BATAK_CLOCK_SCALE": 0.5}) as server:
        guest = new_witness(server, reduced_motion="reduce")
        guest.open_table("ihaleli", length=1).await_sounds()
        turn = guest.start().reach_first_card()["turn"]
        guest.heard()
        guest.page.wait_for_selector(f"#table:not([data-turn='{turn}'])")
        assert guest.heard()["tick"] == 5
        guest.play_until()
        fortune = guest.page.wait_for_selector(".stage[data-fortune]").get_attribute("data-fortune")
        heard = guest.heard()
        assert fortune in ("won", "lost")
        assert heard["won"] + heard["lost"] == heard[fortune] == 1
