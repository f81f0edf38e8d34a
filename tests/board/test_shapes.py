"""Games of every shape are drawn as their rules say."""

import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from tables.board.pieces import pieces_in
from tables.board.scene import Scene, edges_of_seats
from tables.history.replay import frames_of
from tables.review.decisions import decisions_in
from tables.review.fragments import shown
from tables.review.judging import Mistake
from tables.rules.ruleset import IHALELI, RULESETS
from tables.steps.pace import Moment
from tests.board.matches import random_match, record_of
from tests.rules.throw_aways import FIXED_TRUMP, THREE, THROW_AWAYS
from tests.steps.states import dealt, moved

GAMES = (*RULESETS.values(), *THROW_AWAYS)
# From the viewer's seat, in the order of play.
EDGES = {
    "classic": ("bottom", "left", "top", "right"),
    "three": ("bottom", "right", "left"),
    "gommeli": ("bottom", "right", "left"),
}
every_game = pytest.mark.parametrize("ruleset", GAMES, ids=lambda game: game.key)


def values(name, html):
    return re.findall(rf'data-{name}="([^"]*)"', html)


def text(html):
    return re.sub("<[^>]*>", "", html)


def edges_for(ruleset, viewer):
    edges = EDGES.get(ruleset.key, ("bottom", "right", "top", "left"))
    return [edges[(seat - (viewer or 0)) % len(edges)] for seat in range(len(edges))]


def taken_by_side(ruleset, taken, seat):
    return taken[seat] + (taken[seat - 2] if ruleset.seats_per_side == 2 else 0)


def views(ruleset):
    scene = None
    for table in random_match(ruleset):
        scene = Scene(table, scene)
        for viewer in (*range(ruleset.seats), None):
            player_id = None if viewer is None else viewer + 1
            yield table.match, viewer, scene.fragments(player_id, "en", Moment(0))


@every_game
def test_each_seat_has_its_edge_with_its_card_and_its_sides_tricks(ruleset):
    for match, viewer, (_, contents) in views(ruleset):
        deal, edges = match.deal, edges_for(ruleset, viewer)
        assert {each for each in contents if "seat-" in each} == {f"seat-{e}" for e in edges}
        trick = deal.tricks[-1] if deal.tricks and not deal.trick.cards else deal.trick
        for seat, edge in enumerate(edges):
            plate, tally = contents[f"seat-{edge}"], contents[f"tally-{edge}"]
            assert values("seat", plate) == [str(seat)]
            assert values("name", plate) == [f"Player {seat + 1}"]
            assert ("data-dealer" in plate) == (seat == deal.dealer)
            assert ("data-declarer" in plate) == (seat == deal.declarer)
            played = [card for who, card in trick.plays() if who == seat]
            assert values("card", contents[f"played-{edge}"]) == played
            calls = ["pass" if bid is None else str(bid) for who, bid in deal.calls if who == seat]
            said = values("call", tally if deal.phase == "bid" else plate)
            assert list(filter(None, said)) == calls[-1:]
            if deal.phase in ("play", "scored"):
                tricks, [bid] = taken_by_side(ruleset, deal.taken, seat), values("bid", plate)
                assert values("tricks", tally) == [str(tricks)]
                assert values("won", tally) == [text(tally)] == [str(deal.taken[seat])]
            if deal.result:
                assert bid == str(deal.result.bids[seat]).replace("None", "")


@every_game
def test_only_the_chooser_is_prompted_on_the_clock_and_offered_the_legal_moves(ruleset):
    chosen_for_another = False
    for match, viewer, (attributes, contents) in views(ruleset):
        deal = match.deal
        if deal.chooser is None:
            continue
        opened = [contents.get(f"open-{edge}", "") for edge in edges_for(ruleset, viewer)]
        mine = viewer == deal.chooser
        buttons = contents["choices"] + contents["hand"] + "".join(opened)
        chosen_for_another |= deal.chooser != deal.to_act
        assert values("active", attributes) == [edges_for(ruleset, viewer)[deal.chooser]]
        assert values("left", attributes)
        assert bool(values("mine", attributes)) == mine
        prompt = "Your turn" if mine else f"Player {deal.chooser + 1} is"
        assert text(contents["prompt"]).startswith(prompt)
        offered = re.findall(r'data-move="(\w+)" aria-disabled="false"', buttons)
        assert sorted(offered) == sorted(deal.legal() if mine else ())
        held = () if viewer is None else deal.hands[viewer]
        assert sorted(values("move", contents["hand"])) == sorted(held)
        for seat, html in enumerate(opened):
            shown = deal.hands[seat] if seat == deal.open_seat != viewer else ()
            kind = "move" if viewer == deal.declarer else "card"
            assert sorted(values(kind, html)) == sorted(shown)
        if mine and deal.trick.cards:
            led = deal.trick.cards[0][0]
            can_follow = any(card[0] == led for card in deal.hands[deal.to_act])
            assert (f"MUST_FOLLOW:{led}" in attributes) == can_follow
    assert chosen_for_another == ruleset.open_hand


@every_game
def test_scores_places_and_the_winner_are_by_side(ruleset):
    for match, _, (_, contents) in views(ruleset):
        sheet, outcome, result = contents["sheet"], contents["outcome"], match.deal.result
        sides = len(ruleset.sides)
        assert sheet.count("</td>") == sides * (len(match.results) + 1)
        cells = [(each, seat) for each in match.results for seat in range(sides)]
        assert values("score", sheet) == [str(each.scores[seat]) for each, seat in cells]
        taken = [str(taken_by_side(ruleset, each.tricks, seat)) for each, seat in cells]
        assert values("tricks", sheet) == taken
        rows = re.findall(r'<li data-seat="(\d)" data-place="(\d)"', outcome)
        sums = re.findall(r"<li>(.*?)</li>", outcome)
        assert len(rows) == (sides if result else 0)
        for (seat, place), row in zip((map(int, each) for each in rows), sums, strict=True):
            assert place == match.places[seat]
            assert all(f"<bdi>Player {each + 1}</bdi>" in row for each in ruleset.side_of(seat))
            assert re.search(rf"took {taken_by_side(ruleset, result.tricks, seat)}[<,]", row)
            arithmetic = text(row.partition('"ltr">')[2]).split(" = ")[0]
            assert eval(arithmetic.replace("×", "*")) == result.scores[seat]
    winners = " and ".join(f"<bdi>Player {seat + 1}</bdi>" for seat in match.winners)
    assert f"<h2>{winners} {'win' if ruleset.seats_per_side == 2 else 'wins'}</h2>" in outcome


def test_bids_run_as_high_as_the_game_allows():
    table = dealt(THREE)
    choices = Scene(table).fragments(table.to_act + 1, "en", Moment(0)).contents["choices"]
    assert values("move", choices) == ["pass", *map(str, range(8, 17))]


def test_a_forced_contract_is_told_apart_from_a_bid():
    table = dealt(IHALELI)
    for _ in range(4):
        table = moved(table, "pass")
    plate = Scene(table).fragments(table.to_act + 1, "en", Moment(0)).contents["seat-bottom"]
    assert (values("call", plate), values("bid", plate)) == (["pass"], ["4"])


def test_three_seats_follow_the_games_way_round():
    assert edges_of_seats(1, clockwise=True, seats=3) == ("right", "bottom", "left")


@every_game
def test_the_replay_shows_every_hand_and_stops_where_the_play_begins(ruleset):
    tables = random_match(ruleset)
    frames = frames_of(tables[-1], record_of(tables), 1, 1, pieces_in("en"))
    for table, frame in zip(tables, frames[:-1], strict=False):
        deal = table.match.deal
        for edge, hand in zip(edges_for(ruleset, 1), deal.hands, strict=True):
            assert sorted(values("card", "".join(frame.contents[f"hand-{edge}"]))) == sorted(hand)
        between_tricks = deal.phase in ("play", "scored") and not deal.trick.cards
        burying_begins = deal.phase == "bury" and not deal.buried
        assert frame.landmark == (between_tricks or burying_begins or not deal.moves)


@pytest.mark.parametrize("ruleset", THROW_AWAYS, ids=lambda game: game.key)
def test_a_reviewed_choice_shows_its_sides_bid_and_tricks(ruleset):
    tables = random_match(ruleset)
    record, results = record_of(tables), tables[-1].match.results
    for seat in range(ruleset.seats):
        for number, view, made in decisions_in(record, results, 1, seat):
            mistake = Mistake(1, number, made, view.legal[0], 3.0, 1.0, 1.0)
            seen = shown(mistake, tables[-1], record, seat, pieces_in("en"))
            assert seen["taken"] == taken_by_side(ruleset, view.taken, seat)
            if view.phase == "play":
                assert seen["bid"] == results[0].bids[seat]
                assert any(f'data-card="{made}"' in card for card, _ in seen["hand"])
            elif ruleset is FIXED_TRUMP:
                assert [bid for *_, bid in seen["before"]] == [str(bid) for _, bid in view.calls]


@every_game
def test_the_replays_stylesheet_knows_the_size_of_the_hand(ruleset):
    stylesheet = Path(finders.find("css/replay.css")).read_text(encoding="utf-8")
    assert f"--hand: {ruleset.hand_size};" in stylesheet
