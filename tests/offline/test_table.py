"""The offline table: its markup, its pauses and its saved matches."""

import json
import random
import re
from pathlib import Path

import pytest
from django.utils import translation

from tables.board.scene import Scene
from tables.rules.house_rules import with_options
from tables.rules.record import Record, RecordedDeal, Shuffle, read_record, replay, write_record
from tables.rules.ruleset import CLASSIC, ESLI, GOMMELI, IHALELI, KOZMACA, Phase
from tables.rules.scoring import side_tricks
from tables.rules.shuffle import commitment_to
from tables.state import Occupant
from tables.steps import burying
from tables.steps.pace import Moment, Pace
from tests.engine.asking import numbers_with, seeded_match
from tests.harness.server import Server
from tests.offline.driver import OfflinePlayer
from tests.rules.throw_aways import THROW_AWAYS
from tests.steps import states

# Saved by the first release. Never rewrite it: players' browsers hold such saves.
FIRST_SAVE = Path(__file__).with_name("offline_save.json").read_text(encoding="utf-8").strip()

_SCENES = """async ([modules, games, first, steps]) => {
  const [{Game}, {sceneOf}, {rulesets, fill}, {playedOut}] =
    await Promise.all(modules.map((url) => import(url)));
  Object.assign(rulesets, games);
  let game = Game.read(first);
  const step = ([method, move]) => (game = game[method](move));
  return JSON.stringify([game, ...steps.map(step)].map((each) => {
    const scene = sceneOf(each), offered = scene.contents.prompt === fill("claim_offer");
    return {...scene, claimed: offered ? playedOut(each).match.deal.taken : null};
  }));
}"""
_REFUSE = "() => { throw new DOMException('No', 'QuotaExceededError'); }"


@pytest.fixture
def player(new_page, site):
    return OfflinePlayer(new_page(reduced_motion="reduce"), site.url)


def module_url(page, name):
    loaded = page.evaluate("performance.getEntriesByType('resource').map(entry => entry.name)")
    return next(url for url in loaded if f"/js/offline/{name}." in url)


def some_bid(match, rng):
    """Low, and drawn by lot. The seats take it in turns to win an auction."""
    deal = match.deal
    if not deal.ruleset.auction:
        return rng.choice(deal.legal()[:4])
    if deal.to_act == match.deal_number % deal.ruleset.seats:
        return deal.legal()[1]
    return rng.choice(deal.legal()[: 1 if deal.calls else 2])


def course_of(table):
    """Each later version, with the offline game's step to it."""
    rng, people = random.Random(1), states.occupants(len(table.seats), len(table.seats))
    while table.deadline is not None:
        deal = table.match.deal
        if table.chooser == 0 and len(deal.buried) == 2 and not table.unburied:
            table = states.stored(burying.unbury(table, 1, deal.buried[0], table.version))
            yield table, ["unbury", deal.buried[0]]
            continue
        if deal.phase is Phase.BID:
            bid = some_bid(table.match, rng)
            table = states.moved(table._replace(seats=people), bid)._replace(seats=table.seats)
        else:
            table = states.advanced(table, lambda later, now=table: later.version > now.version)
        moves = table.match.deal.moves
        yield table, ["after", moves[-1]] if moves else ["nextDeal"]


@pytest.mark.parametrize(
    ("ruleset", "length", "language"),
    [
        (CLASSIC, 101, "en"),
        (IHALELI, 4, "ar"),
        (ESLI, 4, "tr"),
        (KOZMACA, 4, "en"),
        (GOMMELI, 3, "ar"),
        (*with_options(IHALELI, {"target": 21, "scoring": "tricks", "defenders_need": 2}), "en"),
        (*with_options(ESLI, {"deals": 3, "open_hand": False, "scoring": "tens"}), "ar"),
        (*with_options(KOZMACA, {"deals": 3, "over_limit": 0, "break_trump": False}), "tr"),
        (*with_options(GOMMELI, {"deals": 3, "blind_bury": False, "all_pass": "dealer"}), "en"),
        *((each, 4, "tr") for each in THROW_AWAYS),
    ],
    ids=lambda value: getattr(value, "key", None),
)
def test_every_version_of_a_match_has_the_servers_markup(
    new_page, site, monkeypatch, ruleset, length, language
):
    # Offline there is no search, so partners may claim only what one hand takes by itself.
    monkeypatch.setattr("tables.certainty.claims.CLAIM_BUDGET", 0)
    with translation.override(language):
        seats = (Occupant(1, translation.gettext("Guest")), *states.occupants(1, ruleset.seats)[1:])
    # The bots know only the site's games, so people make their moves in the others.
    movers = states.occupants(ruleset.seats, ruleset.seats) if ruleset in THROW_AWAYS else seats
    first = states.dealt(ruleset, seed=3, seats=movers, length=length)
    later, steps = zip(*course_of(first), strict=True)
    tables = [table._replace(seats=seats) for table in (first, *later)]
    deal = RecordedDeal(first.match.deal.dealer, first.match.deal.hands, ())
    shuffle = Shuffle(commitment_to(first.seed), first.seed, first.salt)
    opening = json.dumps(write_record(Record(ruleset, length, (deal,), shuffle)))

    page = new_page(language)
    page.goto(f"{site.url}/offline/")
    modules = [module_url(page, name) for name in ("game", "scene", "supplies", "claims")]
    games = numbers_with(THROW_AWAYS)["rulesets"]
    scenes = json.loads(page.evaluate(_SCENES, [modules, games, opening, steps]))

    assert scenes[-1]["data"]["phase"] == "over"
    if ruleset in (ESLI, GOMMELI):
        declarers = {result.declarer for result in tables[-1].match.results}
        assert declarers == set(range(ruleset.seats))
    for table, scene in zip(tables, scenes, strict=True):
        live = Scene(table).fragments(1, language, Moment(table.opens_at))
        data = dict(re.findall(r'data-([\w-]+)="([^"]*)"', live.attributes))
        # There is no clock to show or to pause, and nobody to invite or report.
        assert {name: str(value) for name, value in scene["data"].items()} == {
            name: value
            for name, value in data.items()
            if name not in ("left", "clock", "bots", "own-moves")
        }
        contents = {
            id: html for id, html in live.contents.items() if html or id in scene["contents"]
        }
        if data["phase"] == "over":
            contents["next"] = scene["contents"]["next"]
        assert scene["contents"] == contents
        if taken := scene["claimed"]:
            deal = table.match.deal
            gained = side_tricks(ruleset, taken, 0) - side_tricks(ruleset, deal.taken, 0)
            assert gained == ruleset.hand_size - len(deal.tricks)


@pytest.mark.smoke
def test_a_match_saved_by_the_first_release_opens_and_plays_on(player):
    before = replay(read_record(json.loads(FIRST_SAVE)))
    player.plant("ihaleli", FIRST_SAVE).choose("ihaleli")
    assert sorted(player.hand()) == sorted(before.deal.hands[0])
    player.play(1)
    player.press("[data-opens=menu]")
    record, _ = player.download_record()
    after = replay(read_record(record))
    assert record == player.saved("ihaleli")
    assert after.results == before.results
    assert after.deal.moves[: len(before.deal.moves)] == before.deal.moves != after.deal.moves


def test_no_text_of_a_save_becomes_markup(player):
    text = '"><i id="planted">'
    record = json.loads(FIRST_SAVE) | {"players": [{"name": text, "bot": text}] * 4}
    finished, _ = seeded_match(IHALELI, 1)
    player.plant("ihaleli", json.dumps(record | finished)).visit("/offline/#play-ihaleli")
    player.page.wait_for_selector("#table[data-phase=over]")
    assert player.page.locator("#planted").count() == 0
    assert player.downloaded("#next a[data-record]") == player.saved_text("ihaleli")


def test_starting_anew_asks_first_and_leaves_the_other_game_alone(player):
    player.plant("ihaleli", FIRST_SAVE).choose("classic").play(1)
    classic = player.leave_table().saved("classic")
    player.press("[data-game=ihaleli] [data-anew]")
    player.press("#anew .primary")
    assert player.saved_text("ihaleli") == FIRST_SAVE
    player.press("[data-game=ihaleli] [data-anew]")
    assert player.downloaded("#anew a") == FIRST_SAVE
    assert player.replace_save().await_turn()["cards"] == 13
    assert len(player.saved("ihaleli")["deals"]) == 1
    assert player.saved("classic") == classic


@pytest.mark.slow
def test_a_damaged_save_is_kept_and_offered_until_it_is_replaced(player):
    record = json.loads(FIRST_SAVE)
    illegal = {**record, "deals": [{**record["deals"][0], "moves": ["HA"]}]}
    others = [illegal, {**record, "format": 3}, {**record, "shuffle": None}, None]
    for text in [*map(json.dumps, others), FIRST_SAVE[:200]]:
        player.plant("ihaleli", text)
        assert "damaged" in player.page.inner_text("[data-game=ihaleli]")
    assert player.downloaded("[data-game=ihaleli] [data-saved-record]") == text
    player.press("[data-play-bots=ihaleli]")
    assert player.saved_text("ihaleli") == text
    assert player.replace_save().await_turn()["cards"] == 13


def test_with_storage_forbidden_the_match_goes_on_and_can_be_downloaded(player):
    player.page.add_init_script(
        f"Object.defineProperty(window, 'localStorage', {{get: {_REFUSE}}})"
    )
    view = player.visit("/offline/").choose("classic").play(2)
    assert player.leave_table().choose("classic").await_turn()["version"] == view["version"]
    player.press(".unsaved")
    assert "not being saved" in player.page.inner_text("#menu")
    record = json.loads(player.downloaded("a[data-record]"))
    assert len(record["deals"][0]["moves"]) == int(view["version"]) - 1


@pytest.mark.slow
def test_saving_resumes_when_full_storage_has_room_again(player):
    player.plant("ihaleli", FIRST_SAVE).choose("ihaleli")
    player.page.evaluate(
        f"() => {{ window.setItem = localStorage.setItem; Storage.prototype.setItem = {_REFUSE}; }}"
    )
    player.play(1)
    assert player.page.is_visible(".unsaved")
    assert player.saved_text("ihaleli") == FIRST_SAVE
    player.page.evaluate("() => { Storage.prototype.setItem = window.setItem; }")
    player.play(1)
    assert not player.page.is_visible(".unsaved")
    assert sorted(replay(read_record(player.saved("ihaleli"))).deal.hands[0]) == sorted(
        player.hand()
    )


@pytest.mark.slow
def test_two_tabs_play_the_same_match_and_neither_takes_a_move_back(player):
    player.plant("ihaleli", FIRST_SAVE).choose("ihaleli")
    second = OfflinePlayer(player.page.context.new_page(), player.url).visit(player.page.url)
    for mover, follower in [(player, second), (second, player), (player, second)]:
        version = mover.play(1)["version"]
        follower.page.wait_for_selector(f"#table[data-version='{version}']")
        assert follower.hand() == mover.hand()
    latest = player.saved_text("ihaleli")
    second.page.evaluate("text => localStorage.setItem('batak:offline:ihaleli', text)", FIRST_SAVE)
    second.page.wait_for_function(
        "text => localStorage['batak:offline:ihaleli'] === text", arg=latest
    )


@pytest.mark.slow
def test_a_trick_stays_for_the_sites_pause_and_for_less_with_fast_bots(new_page):
    pace = Pace(0.5)
    with Server({"BATAK_PAUSE_SCALE": pace.pause_scale}) as server:
        player = OfflinePlayer(new_page(reduced_motion="reduce"), server.url)
        for fast in (False, True):
            player.plant("ihaleli", FIRST_SAVE).choose("ihaleli")
            player.page.evaluate(
                "on => document.documentElement.toggleAttribute('data-fast-bots', on)", fast
            )
            player.move(player.await_turn())
            shown = player.page.wait_for_function(
                "() => document.getElementById('table').dataset.pause"
            )
            assert int(shown.json_value()) == round(pace._replace(fast=fast).trick_pause * 1000)
            assert not player.page.is_visible(".clock")
