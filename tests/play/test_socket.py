import json
from random import Random

import pytest
from websockets.exceptions import ConnectionClosedError, InvalidStatus

from tables.rules.record import read_record, replay
from tables.runtime.messages import read_message
from tables.steps.refusals import RefusedError
from tests.harness.client import Visitor
from tests.harness.gathering import four_visitors, gather, settle, to_act


def test_a_whole_match_gives_a_record_with_the_totals_shown(site):
    visitor = Visitor(site.url)
    code = visitor.play_bots("ihaleli")
    page = visitor.connect(code).play_until()
    record = visitor.record(code)
    assert list(replay(read_record(record)).totals) == page.totals
    assert record["shuffle"]["salt"] == "c0ffee,,,"
    assert record["shuffle"]["commitment"] in visitor.get(f"/t/{code}/")


def test_a_view_larger_than_the_limit_on_messages_is_still_sent(site):
    visitor = Visitor(site.url, "ar")
    code = visitor.play_bots("classic")
    visitor.connect(code).play_until()
    assert len(visitor.connect(code).frames[0].encode()) > 4096


def test_each_viewer_gets_their_own_language_and_cards(site):
    visitors = [Visitor(site.url, language) for language in ("en", "ar", "en", "ar")]
    code, pages = gather(visitors)
    assert ["Total" in page.fragments["seat-top"] for page in pages] == [True, False] * 2
    assert len({card for page in pages for card in page.hand}) == 52
    assert Visitor(site.url).connect(code).hand == []


def test_the_host_sees_a_friend_sit_down(site):
    host = Visitor(site.url)
    page = host.connect(code := host.open_table())
    friend = Visitor(site.url)
    friend.post("/accounts/name/", name="Zeynep")
    friend.sit(code)
    assert "Zeynep" in page.wait_for(lambda page: page.version > 0).fragments["room"]


def test_two_tabs_sending_the_same_move_make_one(site):
    visitors = four_visitors(site.url)
    code, pages = gather(visitors)
    first = to_act(pages)
    second, version = visitors[pages.index(first)].connect(code), first.version
    first.move("5")
    settle(pages, version + 1)
    second.move("5")
    assert second.refusal() == "STALE"
    assert second.version == version + 1


def test_a_selection_comes_back_after_a_reload_and_only_to_its_owner(site):
    visitors = four_visitors(site.url)
    code, pages = gather(visitors)
    page = to_act(pages)
    page.send("select", move="7", version=page.version)
    page.move("99")
    assert page.refusal() == "BID_TOO_HIGH"
    selections = [visitor.connect(code).attributes.get("selection") for visitor in visitors]
    assert selections == ["7" if each is page else None for each in pages]


def test_every_bad_message_gets_its_reason_and_changes_nothing(site):
    code, pages = gather(four_visitors(site.url))
    page, version = to_act(pages), pages[0].version
    waiting = next(other for other in pages if other is not page)

    def move(**fields):
        return json.dumps({"type": "move", "move": "5", "version": version, **fields})

    for sender, text, reason in [
        (page, "not json", "MALFORMED"),
        (page, b"\xff\x00", "MALFORMED"),
        (page, "[" * 1000, "MALFORMED"),
        (page, move(type="websocket.disconnect"), "MALFORMED"),
        (page, move(move={"a": 1}), "MALFORMED"),
        (page, move(version=None), "MALFORMED"),
        (page, move(padding="x" * 2000), "TOO_LARGE"),
        (page, move(version=version - 1), "STALE"),
        (page, move(version=10**30), "STALE"),
        (page, move(move="4"), "BID_TOO_LOW"),
        (page, move(move="HA"), "BID_EXPECTED"),
        (page, '{"type": "start"}', "STARTED"),
        (waiting, move(seat=pages.index(page)), "NOT_YOUR_TURN"),
        (Visitor(site.url).connect(code), move(seat=pages.index(page)), "WATCHING"),
    ]:
        sender.socket.send(text)
        assert (sender.refusal(), sender.version) == (reason, version)
    page.send("move", move=" ٥ ", version=version)
    settle(pages, version + 1)
    assert "<b>5</b>" in page.fragments["tally-bottom"]


def test_a_huge_message_closes_only_its_own_socket(site):
    _, pages = gather(four_visitors(site.url))
    page = to_act(pages)
    sender, *others = [other for other in pages if other is not page]
    sender.socket.send("x" * 5000)
    with pytest.raises(ConnectionClosedError):
        sender.wait_for(lambda page: False, timeout=10)
    page.move()
    settle(others, page.version + 1)


def test_a_socket_to_no_table_is_refused(site):
    with pytest.raises(InvalidStatus):
        Visitor(site.url).connect("nosuchtable")


def test_a_quiet_socket_gets_a_heartbeat(site):
    visitor = Visitor(site.url)
    assert visitor.connect(visitor.open_table()).receive() == "{}"


def test_any_text_is_either_read_or_refused():
    rng = Random(3)
    values = [None, True, -1, 3, 1e308, 10**40, "5", "٥", "HA", "²", "\ud800", "", [], {}, "ab"]
    types = ["move", "select", "nonce", "bot", "free", "start", [], None]
    outcomes = set()
    for _ in range(5000):
        fields = {name: rng.choice(values) for name in ("move", "version", "seat", "nonce")}
        text = json.dumps({"type": rng.choice(types), **fields})
        if rng.random() < 0.3:
            at = rng.randrange(len(text))
            text = text[:at] + rng.choice(['"', "[", "NaN", "\\", "\x00"]) + text[at + 1 :]
        try:
            outcomes.add(read_message(text).type)
        except RefusedError:
            outcomes.add("refused")
    assert outcomes == {*types[:6], "refused"}


@pytest.mark.parametrize("type", ["bot", "free"])
@pytest.mark.parametrize("seats", [3, 5])
def test_a_seat_in_a_message_is_one_of_the_tables_own(type, seats):
    last = json.dumps({"type": type, "seat": seats - 1})
    assert read_message(last, seats).arguments[0] == seats - 1
    with pytest.raises(RefusedError, match="MALFORMED"):
        read_message(json.dumps({"type": type, "seat": seats}), seats)
