"""What is sent into a socket that has died silently has its effect once, or is said to be lost."""

import json

import pytest
from playwright.sync_api import expect

from tables.board.frames import swap
from tests.browser.company import start_and_be_left
from tests.browser.driver import LEGAL, SELECTED
from tests.harness.client import Visitor
from tests.harness.server import Server

NOTICE = "#notice p"


class Line:
    """Stands between a page and its table, and loses what a test tells it to."""

    def __init__(self, page):
        self.page, self.sockets = page, []
        self.carries_up = self.carries_down = True
        # What the page has sent: all of it, and the part that reached the server.
        self.sent, self.arrived = [], []
        self.lost_frames = []
        page.route_web_socket("**/ws/t/**", self._relay)

    def _relay(self, socket):
        self.server = server = socket.connect_to_server()
        self.sockets.append(socket)
        self.carries_up = self.carries_down = True

        def up(text):
            self.sent.append(json.loads(text))
            if self.carries_up:
                self.arrived.append(json.loads(text))
                server.send(text)

        def down(frame):
            # Heartbeats go on, so that it is the test which says when a cut is noticed.
            if socket is self.sockets[-1] and (self.carries_down or frame == "{}"):
                socket.send(frame)
            else:
                self.lost_frames.append(frame)

        socket.on_message(up)
        server.on_message(down)

    def cut(self, up=False):
        self.carries_up, self.carries_down = up, False
        self.sent, self.arrived = [], []

    def until(self, condition):
        for _ in range(3000):
            if condition():
                return
            self.page.wait_for_timeout(20)
        pytest.fail("It never happened.")

    def lose_frame_with(self, text):
        self.until(lambda: any(text in frame for frame in self.lost_frames))

    def mend(self, code=1006):
        """Return once the page has the next socket's whole view."""
        self.until(lambda: self.sent)
        self.page.evaluate("""() => {
          window.viewed = false;
          document.addEventListener("htmx:ws:after:connection", ({ detail: { connection } }) =>
            document.addEventListener("htmx:ws:after:message:incoming", ({ detail }) => {
              viewed ||= detail.connection === connection;
            }), { once: true });
        }""")
        self.sockets[-1].close(code=code)
        self.page.wait_for_function("() => viewed")

    def types_arrived(self):
        return [message["type"] for message in self.arrived]


@pytest.fixture
def guest(new_player):
    return new_player()


@pytest.fixture
def line(guest):
    return Line(guest.page)


def refusal(reason):
    return swap("notice", f'<p data-reason="{reason}">No.</p>')


@pytest.mark.parametrize("phase", ["bid", "play"])
def test_a_move_that_was_lost_is_sent_again_and_made(guest, line, phase):
    view = guest.play_bots().play_until(lambda view: view["phase"] == phase)
    line.cut()
    guest.move(view)
    line.mend()
    after = guest.await_turn()
    assert int(after["ownMoves"]) == int(view["ownMoves"]) + 1
    assert [each["move"] for each in line.arrived] == [view["choice"]]
    assert view["choice"] not in guest.hand()
    expect(guest.page.locator(NOTICE)).to_have_count(0)


def test_a_move_whose_answer_was_lost_is_not_repeated_or_called_lost(guest, line):
    view = guest.play_bots().reach_first_card()
    line.cut(up=True)
    guest.move(view)
    line.lose_frame_with('id="hand"')
    line.mend()
    assert guest.page.locator(NOTICE).count() == 0
    assert guest.await_turn()["cards"] == 12
    assert line.types_arrived().count("move") == 1


def test_a_move_that_arrives_late_and_again_is_made_once_without_complaint(guest, line):
    view = guest.play_bots().reach_first_card()
    line.cut()
    guest.move(view)
    line.mend()
    guest.await_turn()
    line.carries_down = False
    line.server.send(json.dumps(line.arrived[-1]))
    line.lose_frame_with("STALE")
    line.sockets[-1].send(line.lost_frames[-1] + swap("news", "Heard"))
    expect(guest.page.locator("#news")).to_have_text("Heard")
    expect(guest.page.locator(NOTICE)).to_have_count(0, timeout=2000)
    assert len(guest.hand()) == 12


def test_a_selection_that_was_lost_reaches_the_server(guest, line):
    view = guest.play_bots().reach_first_card()
    line.cut()
    guest.press(LEGAL)
    line.mend()
    line.until(lambda: line.types_arrived() == ["select"])
    assert line.arrived[0]["move"] == view["choice"]
    expect(guest.page.locator(SELECTED)).to_have_attribute("data-move", view["choice"])


@pytest.mark.parametrize(("taps", "reason"), [(1, "LOST_SELECTION"), (2, "LOST_MOVE")])
def test_a_choice_that_the_clock_overtook_is_said_to_be_lost(guest, line, taps, reason):
    start_and_be_left(guest).await_turn()
    line.cut()
    for _ in range(taps):
        guest.press("[data-move='13']")
    line.lose_frame_with("Time ran out")
    line.mend()
    expect(guest.page.locator(f"[data-reason={reason}]")).to_contain_text("13")
    assert guest.page.locator(SELECTED).count() == 0
    assert line.arrived == []


def test_a_selected_card_that_the_clock_played_is_not_said_to_be_lost(guest, line):
    view = start_and_be_left(guest).reach_first_card()
    line.cut(up=True)
    guest.press(LEGAL)
    line.lose_frame_with("Time ran out")
    line.mend()
    assert view["choice"] not in guest.hand()
    assert guest.page.locator(NOTICE).count() == 0


def test_talk_leaves_a_move_in_flight_and_a_bare_refusal_takes_it_back(guest, line):
    view = guest.play_bots().reach_first_card()
    flying = f"""document.getElementById("c{view["choice"]}").getAnimations().some(
      (each) => each.constructor === Animation)"""
    line.cut()
    guest.move(view)
    guest.page.wait_for_function(f"() => {flying}")
    line.sockets[-1].send(swap("said-top", "<p>Hello</p>"))
    expect(guest.page.locator("#said-top")).to_have_text("Hello")
    assert guest.page.evaluate(flying)

    line.sockets[-1].send(refusal("UNAVAILABLE"))
    expect(guest.page.locator(SELECTED)).to_have_count(0)
    assert not guest.page.evaluate(flying)
    line.carries_up = line.carries_down = True
    guest.move(view)
    assert guest.await_turn()["cards"] == 12


def test_a_notice_stays_for_as_long_as_the_server_repeats_it(guest, line):
    guest.page.clock.install()
    guest.play_bots().await_turn()
    guest.page.clock.pause_at(guest.page.evaluate("Date.now() + 1000") / 1000)
    for count in range(3):
        line.sockets[-1].send(refusal("UNAVAILABLE") + swap("news", str(count)))
        expect(guest.page.locator("#news")).to_have_text(str(count))
        guest.page.clock.run_for(2000)
        assert guest.page.locator(NOTICE).count() == 1
    guest.page.clock.run_for(2000)
    assert guest.page.locator(NOTICE).count() == 0


def test_the_hosts_requests_are_sent_again(guest, line):
    page = guest.open_table().page
    steps = [
        (lambda: guest.press("[data-send=bot][data-seat='1']"), "#level-1"),
        (lambda: page.select_option("#level-1", "easy"), "#level-1 [value=easy][selected]"),
        (lambda: guest.press("[data-send=free]"), "[data-send=bot][data-seat='1']"),
        (guest.start, "#hand .card"),
    ]
    for request, effect in steps:
        line.cut()
        # Any sooner, and it would be taken for half of a double tap.
        page.wait_for_timeout(700)
        request()
        line.mend()
        expect(page.locator(effect).first).to_be_attached()
        assert line.arrived[0] == line.sent[0]


def test_a_pause_its_end_and_a_hint_are_sent_again_but_not_twice(guest, line):
    page = guest.play_bots().page
    guest.await_turn()
    guest.press("[data-opens=menu]")
    line.cut()
    guest.press("[data-send=pause]")
    line.mend()
    expect(page.locator(".break")).to_be_visible()

    line.cut(up=True)
    guest.press("[data-send=resume]")
    line.lose_frame_with("data-mine")
    line.mend()
    expect(page.locator(".break")).to_be_hidden()
    assert line.types_arrived() == ["resume"]

    line.cut()
    guest.press("[data-hint]")
    line.mend()
    expect(page.locator("#advice [data-suggests]")).to_be_attached(timeout=20_000)


def test_coming_back_is_sent_again(new_player):
    with Server({"BATAK_CLOCK_SCALE": 0.05}) as server:
        guest = new_player(server=server)
        line = Line(guest.page)
        guest.play_bots().page.wait_for_selector("[data-send=back]", timeout=60_000)
        line.cut()
        guest.press("[data-send=back]")
        line.mend()
        line.until(lambda: line.types_arrived() == ["back"])


def test_talk_is_not_repeated_but_said_to_be_lost(site, guest, line):
    code = guest.open_table().page.url.split("/")[-2]
    Visitor(site.url).sit(code)
    expect(guest.page.locator("[data-send=free]")).to_be_visible()
    guest.start().page.wait_for_selector("#hand .card")
    guest.press(".corner[data-opens=talk]")
    line.cut()
    guest.press("[data-say]")
    line.mend()
    expect(guest.page.locator("[data-reason=LOST_TALK]")).to_be_visible()
    assert line.arrived == []


def test_a_page_reconnects_after_any_close_that_is_not_final(guest, line):
    guest.play_bots().await_turn()
    for code in (1015, 1008, 4999):
        line.mend(code)
    assert len(line.sockets) == 4


def test_in_an_outage_a_page_asks_over_http_and_hurries_when_the_network_returns(guest, line):
    page, asked = guest.page, []
    page.clock.install()
    guest.play_bots().await_turn()
    page.clock.pause_at(page.evaluate("Date.now() + 1000") / 1000)
    refused = []
    page.route_web_socket("**/ws/t/**", lambda socket: (refused.append(socket), socket.close()))
    page.route("**/healthz", lambda route: (asked.append(route), route.fulfill(status=502)))
    line.sockets[-1].close(code=1006)
    # The clock stands still, so only the event can end each wait.
    line.until(lambda: page.evaluate("dispatchEvent(new Event('online'))") and len(asked) >= 3)
    assert len(refused) == 1
    page.unroute("**/healthz")
    wake = "document.dispatchEvent(new Event('visibilitychange'))"
    line.until(lambda: page.evaluate(wake) and len(refused) > 1)
