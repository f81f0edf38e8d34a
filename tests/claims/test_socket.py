import json
import re

import pytest

from tables.rules.record import read_record, replay
from tests.claims.laid_out import lay_out
from tests.harness.client import Visitor
from tests.harness.gathering import settle
from tests.harness.server import Server


def at_the_first_lead(server):
    """The first seat has bid 13 and named spades. The second is a person too."""
    visitors = [Visitor(server.url), Visitor(server.url, "tr")]
    code = visitors[0].open_table("classic", target=1)
    lay_out(server, code)
    pages = [visitor.sit(code).connect(code) for visitor in visitors]
    pages[0].send("start")
    for seat, move in [(0, "13"), (1, "1"), (0, "S")]:
        pages[seat].wait_for(lambda page, move=move: move in page.legal).move(move)
    settle(pages, pages[0].wait_for(lambda page: "SA" in page.legal).version)
    return code, visitors, pages


def cards_shown(page):
    return re.findall(r'data-card="(\w+)"', page.fragments["claim"])


def test_only_a_true_claim_is_taken_and_only_once(site):
    code, visitors, (first, second) = at_the_first_lead(site)
    watcher, hand = Visitor(site.url).connect(code), first.hand
    offered = ["data-claim" in page.fragments["prompt"] for page in (first, second, watcher)]
    assert offered == [True, False, False]
    for page, version, reason in [
        (watcher, first.version, "WATCHING"),
        (second, first.version, "NOT_YOUR_TURN"),
        (first, first.version - 1, "STALE"),
        (first, "soon", "MALFORMED"),
    ]:
        page.send("claim", version=version)
        assert page.refusal() == reason

    first.move("SA")
    second.wait_for(lambda page: page.legal).send("claim", version=second.version)
    assert second.refusal() == "NOT_SURE"
    second.move()
    version = first.wait_for(lambda page: page.legal == hand[1:]).version
    first.send("claim", version=version)
    first.send("claim", version=version)
    assert first.refusal() == "STALE"
    for page in (second, watcher):
        assert cards_shown(page.wait_for(cards_shown)) == hand[1:]
        assert page.wait_for(lambda page: page.phase == "over").totals == [130, -10, -10, -10]

    record = visitors[0].record(code)
    assert replay(read_record(record)).totals == (130, -10, -10, -10)
    assert record["deals"][0]["claimed_from"] == 10
    assert "automatic" not in record["deals"][0]
    reel = json.loads(visitors[0].get(f"/m/{code}/replay/?deal=1&format=json"))
    captions = [frame["contents"][reel["ids"].index("caption")] for frame in reel["frames"]]
    marked = [any("data-claimed" in reel["parts"][part] for part in each) for each in captions]
    assert marked.index(True) == 10


@pytest.mark.slow
def test_a_claim_is_played_out_after_a_crash():
    with Server({"BATAK_PAUSE_SCALE": 2}) as server:
        code, visitors, (first, second) = at_the_first_lead(server)
        first.send("claim", version=first.version)
        second.wait_for(cards_shown)
        server.kill()
        assert server.sql("SELECT stage FROM tables_table") == [("playing",)]
        server.start()
        page = visitors[1].connect(code).wait_for(lambda page: page.phase == "over")
        assert page.totals == [130, -10, -10, -10]
        assert "automatic" not in visitors[1].record(code)["deals"][0]
