"""One try at the same three deals."""

import json
import time
from datetime import date
from itertools import count
from random import Random

import pytest
from django.test import Client

from batak_site.commands import verify
from tables.board.headlines import victory
from tables.board.pieces import pieces_in
from tables.bots import steady
from tables.daily import days, deals, services
from tables.daily.models import DailyDeals, DailyTry
from tables.daily.queries.progress import Status, progress_of
from tables.hints import services as hints
from tables.models import Seat, Table
from tables.pages import table_limits
from tables.perspective import perspective, table_view
from tables.rules.card_sources import Fixed
from tables.rules.cards import DECK, SUITS
from tables.rules.match import Match, winner_of, winners_with
from tables.rules.ruleset import IHALELI, RULESETS
from tables.state import Stage
from tables.steps.refusals import RefusedError
from tables.steps.suspension import LONGEST_SUSPENSION
from tables.store import live, play, seating, suspension
from tables.store.records import record_of
from tests.daily.tries import begun, finished, rows_in, seeded
from tests.scale.visitors import client_of
from tests.store.rows import hurried, new_players, played
from tests.store.test_writes import race

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("calendar")]


def code_in(response):
    assert response.url.startswith("/t/")
    return response.url.split("/")[2]


def verified(client, table, tmp_path, capsys):
    path = tmp_path / "record.json"
    path.write_bytes(client.get(f"/t/{table.code}/record.json").content)
    assert verify.main(["--json", str(path)]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("variant", RULESETS)
def test_the_same_moves_give_everyone_the_same_three_deals(variant, tmp_path, capsys):
    one, other = new_players(2)
    table, again = finished(one, variant), finished(other, variant)
    assert table.code != again.code
    assert record_of(table) == record_of(again)
    assert [each.bot for each in table.seats] == ["", *["steady"] * (len(table.seats) - 1)]
    verdict = verified(client_of(one), table, tmp_path, capsys)
    scores = [deal["scores"][0] for deal in verdict["deals"]]
    assert len(scores) == 3
    assert list(DailyTry.objects.values_list("scores", "total")) == [(scores, sum(scores))] * 2


def test_each_day_and_each_game_has_cards_of_its_own(calendar):
    [player] = new_players(1)
    tables = [begun(player), begun(player, "classic")]
    assert {each.day for each in DailyDeals.objects.all()} == {date(2027, 3, 10)}
    calendar.advance(days=1)
    tables.append(begun(player))
    assert len({table.match.deal.hands for table in tables}) == 3


def test_a_new_guest_gets_one_table_however_often_they_ask(client):
    first = code_in(client.post("/daily/", {"variant": "esli"}))
    assert code_in(client.post("/daily/", {"variant": " ESLI "})) == first
    played(live.load_by_code(first))
    assert code_in(client.post("/daily/", {"variant": "esli", "day": "2027-03-10"})) == first
    assert Table.objects.count() == 1


@pytest.mark.django_db(transaction=True)
def test_racing_taps_make_one_seed_and_one_table_for_each_player():
    def tap(player):
        return lambda: services.open_table(player, "classic", days.today())

    race(*map(tap, new_players(2) * 2))
    assert (DailyDeals.objects.count(), Table.objects.count()) == (1, 2)


def test_no_limit_keeps_a_player_from_their_own_try(client, monkeypatch):
    first = code_in(client.post("/daily/", {"variant": "classic"}))
    monkeypatch.setattr(table_limits, "MOST_LIVE_TABLES", 1)
    assert client.post("/daily/", {"variant": "esli"}).status_code == 429
    assert code_in(client.post("/daily/", {"variant": "classic"})) == first


def test_the_cards_come_with_the_page_and_take_no_nonce():
    one, other = new_players(2)
    waiting = live.load_by_code(services.open_table(one, "ihaleli", days.today()))
    assert not table_view(waiting, 0).owes_nonce
    assert play.give_nonce(waiting, one.pk, "c0ffee").salt == ",,,"
    back_in_sight = suspension.come_into_sight(suspension.suspend(waiting))
    assert back_in_sight.match == begun(other).match is not None


def test_a_try_has_no_hints_and_no_rematch_but_practice_has_hints():
    [player] = new_players(1)
    table, practice = (
        played(begun(player, day=day), until=lambda table: table.to_act == 0)
        for day in (days.today(), days.today() - days.DAY)
    )
    assert hints.ask(practice, player.pk).seat == 0
    with pytest.raises(RefusedError, match="NO_HINTS"):
        hints.ask(table, player.pk)
    with pytest.raises(RefusedError):
        seating.rematch(played(table), player)
    page = client_of(player).get(f"/t/{table.code}/").text
    assert "data-compare" in page and "data-rematch" not in page


def seed_with_a_shared_lead(variant):
    """For the moves of `played`."""
    for seed in map(str, count()):
        match, cards = deals.first_position(variant, seed), deals.cards_for(variant, seed)
        while match.winner is None:
            if match.deal.result:
                match = match.next_deal(cards.deal(match.ruleset, match.deal_number + 1).hands)
            view = perspective(match, match.deal.to_act)
            own = view.to_act == deals.SEAT
            match = match.apply(view.legal[0] if own else steady.choose(view, Random()))
        if match.totals.count(max(match.totals)) > match.ruleset.seats_per_side:
            return seed
    return None


@pytest.mark.parametrize("variant", ["classic", "ihaleli"])
def test_a_shared_lead_adds_no_deal(variant, tmp_path, capsys):
    seeded(seed_with_a_shared_lead(variant), variant)
    [player] = new_players(1)
    table, client = live.load(finished(player, variant).id), client_of(player)
    assert (table.stage, len(table.match.results)) == (Stage.OVER, 3)
    assert Seat.objects.filter(place=1).count() > table.ruleset.seats_per_side
    verdict = verified(client, table, tmp_path, capsys)
    assert (verdict["valid"], verdict["winner"], verdict["to_act"]) == (True, None, None)
    for path in (f"/t/{table.code}/", f"/m/{table.code}/", f"/m/{table.code}/replay/?deal=3"):
        assert client.get(path).status_code == 200


def test_pairs_that_end_level_draw():
    ruleset, totals = deals.ruleset_for("esli"), (9, 9, 9, 9)
    winners = winners_with(ruleset, winner_of(ruleset, 3, totals, 3), totals)
    assert victory(pieces_in("en"), "abcd", winners) == "It’s a draw"


def test_a_slam_ends_nothing():
    suits = Fixed(3, tuple(tuple(card for card in DECK if card[0] == suit) for suit in SUITS))
    ended = []
    for ruleset in (RULESETS["esli"], deals.ruleset_for("esli")):
        match = Match(3, suits.deal(ruleset, 1)).apply("13").apply(SUITS[0])
        while not match.deal.result:
            match = match.apply(match.deal.legal()[0])
        ended.append(match.winner is not None)
    assert ended == [True, False]


def test_giving_up_uses_the_try_and_opens_nothing():
    player, other = new_players(2)
    table, client, theirs = begun(player), client_of(player), finished(other)
    client.post(f"/t/{table.code}/leave/")
    assert code_in(client.post("/daily/", {"variant": "ihaleli"})) == table.code
    progress = progress_of(player.pk)
    assert (progress.streak, progress.games) == (0, {"ihaleli": Status.ENDED})
    page = client.get("/daily/").text
    assert "ended without a result" in page and "data-play-daily" not in page
    assert client.get(f"/t/{theirs.code}/record.json").status_code == 404


def test_other_waiting_matches_never_crowd_a_try_out():
    [player] = new_players(1)
    tries = [suspension.suspend(begun(player, variant)) for variant in RULESETS]
    for _ in range(suspension.MOST_SUSPENDED + 1):
        suspension.suspend(hurried(seating.open_solo(player, IHALELI)))
    assert all(live.load(table.id).suspended for table in tries)
    assert suspension.suspended_tables().count() == len(tries) + suspension.MOST_SUSPENDED
    assert "Daily deals · Koz Maça" in client_of(player).get("/").text


def test_a_forgotten_try_expires_and_its_day_can_be_practised(calendar):
    [player] = new_players(1)
    table = suspension.suspend(begun(player))
    Table.objects.update(suspended_at=time.time() - LONGEST_SUSPENSION - 1)
    suspension.close_expired()
    calendar.advance(days=7)
    assert live.load(table.id).stage is Stage.CLOSED
    assert begun(player, day=date(2027, 3, 10)).match == table.match


@pytest.mark.parametrize(
    ("minutes_after_midnight", "streak", "on_board"), [(-1, 1, 1), (1, 1, 0), (61, 0, 0)]
)
def test_a_try_that_crosses_midnight(calendar, minutes_after_midnight, streak, on_board):
    [player] = new_players(1)
    table = begun(player)
    calendar.advance(hours=12, minutes=minutes_after_midnight)
    played(table)
    page = client_of(player).get("/daily/?day=2027-03-10").text
    assert (progress_of(player.pk).streak, len(rows_in(page, "day-board"))) == (streak, on_board)
    assert 'data-result="own"' in page
    assert ("data-late" in page) == (not on_board)


def test_practice_repeats_a_past_days_cards_and_counts_for_nothing(calendar):
    player, other = new_players(2)
    theirs, client = finished(other), client_of(player)
    calendar.advance(hours=12, minutes=5)
    form = {"variant": "ihaleli", "day": "٢٠٢٧-٠٣-١٠"}
    first = code_in(client.post("/daily/", form))
    assert code_in(client.post("/daily/", form)) == first
    assert record_of(played(live.load_by_code(first))) == record_of(theirs)
    assert code_in(client.post("/daily/", form)) != first
    page = client.get(f"/daily/?table={first}", follow=True).text
    assert 'data-result="practice"' in page and "data-share-result" not in page
    assert [row.split()[1:3] for row in rows_in(page, "day-board")] == [["Player", "1"]]
    assert progress_of(player.pk).streak == 0


@pytest.mark.parametrize("method", ["get", "post"])
@pytest.mark.parametrize(
    ("form", "cause"),
    [
        ({"variant": "poker"}, "Choose one of the games."),
        ({"day": "2027-03-11"}, "That day has not begun"),
        ({"day": "9999-12-31"}, "That day has not begun"),
        ({"day": "2027-03-02"}, "do not go back that far"),
        ({"day": "0001-01-01"}, "do not go back that far"),
        ({"day": "yesterday"}, "year-month-day"),
        ({"day": "2027-02-30"}, "year-month-day"),
    ],
)
def test_a_bad_request_says_why_and_draws_no_cards(method, form, cause):
    response = getattr(Client(), method)("/daily/", {"variant": "classic", **form}, follow=True)
    assert cause in response.text
    assert not DailyDeals.objects.exists()
