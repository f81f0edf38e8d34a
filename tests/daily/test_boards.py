"""The comparison, the streak and the boards."""

from datetime import date, timedelta
from random import Random
from zoneinfo import ZoneInfo

import pytest

from accounts import merging
from accounts import services as accounts
from accounts.models import Player
from tables.daily import days
from tables.daily.models import DailyDeals, DailyTry
from tables.daily.queries.boards import board_of
from tables.daily.queries.progress import Status, progress_of
from tables.store import live
from tests.daily.tries import begun, finished, rows_in, scored
from tests.scale.visitors import client_of, new_member
from tests.store.rows import new_players, played

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("calendar")]


def page_for(player, query=""):
    return client_of(player).get(f"/daily/{query}").text


def test_a_result_stands_beside_the_bots_and_everyone_elses():
    player, *others = new_players(3)
    for each, scores in zip(
        [player, *others], ([50, 2, -60], [52, 3, 70], [-60, 4, 2]), strict=True
    ):
        scored(each, scores)
    assert rows_in(page_for(player), "comparison")[1] == "Steady bot Still playing…"
    DailyDeals.objects.update(bot_scores={"steady": [3, 2, 1], "expert": [51, 2, 4]})
    page = page_for(player)
    assert rows_in(page, "comparison") == [
        "Your try 50 2 -60 -8",
        "Steady bot 3 2 1 6",
        "Expert bot 51 2 4 57",
        "Everyone’s average 14 3 4 21",
    ]
    assert rows_in(page, "day-board") == [
        "1 Player 1 52 3 70 125",
        "2 Player 0 50 2 -60 -8",
        "3 Player 2 -60 4 2 -54",
    ]
    assert "Your place: 2 of 3" in page
    shared = page.partition('id="shared"')[2].partition("</p>")[0].partition(">")[2]
    assert shared.split("<br>") == [
        "Daily deals · 10 March 2027",
        "İhaleli Batak · Total \N{LEFT-TO-RIGHT MARK}-8",
        "🟩🟨🟥 against the steady bot",
    ]


def test_a_streak_counts_days_in_a_row_at_any_game(calendar, django_assert_num_queries):
    [player], seen = new_players(1), []
    for games in (["esli"], ["classic", "esli"], [], ["gommeli"]):
        seen.append(progress_of(player.pk).streak)
        for variant in games:
            scored(player, [1, 1, 1], variant)
        seen.append(progress_of(player.pk).streak)
        calendar.advance(days=1)
    assert seen == [0, 1, 1, 2, 2, 2, 0, 1]
    finished(player), begun(player, "esli")
    with django_assert_num_queries(2):
        progress = progress_of(player.pk)
    assert progress.games == {"ihaleli": Status.FINISHED, "esli": Status.BEGUN}
    page = page_for(player, "?variant=ihaleli")
    assert "🔥 2 days in a row" in page and "data-keep-streak" in page


def test_the_day_follows_the_setting(calendar, settings):
    calendar.advance(hours=11, minutes=59)
    assert (days.today(), days.time_left(days.today())) == (date(2027, 3, 10), timedelta(minutes=1))
    calendar.advance(minutes=1)
    assert days.today() == date(2027, 3, 11)
    settings.BATAK_DAILY_TIME_ZONE = ZoneInfo("America/New_York")
    assert days.today() == date(2027, 3, 10)
    # Its clocks go forward on the 14th.
    assert days.time_left(date(2027, 3, 14)) - days.time_left(date(2027, 3, 13)) == timedelta(
        hours=23
    )


def test_the_week_counts_days_and_then_points_and_starts_on_monday(calendar):
    steadfast, lucky, third = new_players(3)
    for scores in ({steadfast: -50, lucky: 90, third: 7}, {steadfast: -60, third: 1}):
        for player, score in scores.items():
            scored(player, [score, 0, 0])
        calendar.advance(days=4)
    calendar.advance(days=-4)
    assert days.today().strftime("%A") == "Sunday"
    lines = ["1 Player 2 2 8", "2 Player 0 2 -110", "3 Player 1 1 90"]
    assert rows_in(page_for(lucky), "week-board") == lines
    calendar.advance(days=1)
    assert rows_in(page_for(lucky), "week-board") == []


def test_every_page_of_a_board_has_the_right_ranks_and_the_viewer():
    rng, players = Random(1), new_players(23)
    totals = {player.pk: rng.randrange(6) for player in players}
    for player in players:
        scored(player, [totals[player.pk], 0, 0])
    listed = set()
    for start in range(0, 23, 5):
        viewer = rng.choice(players)
        board = board_of("ihaleli", [days.today()], viewer.pk, start, 5)
        assert (board.players, board.own.player) == (23, viewer)
        for line in board.lines:
            assert line.rank == 1 + sum(each > totals[line.player.pk] for each in totals.values())
        listed |= {line.player for line in board.lines}
    assert listed == {*players}
    best = max(players, key=lambda player: totals[player.pk])
    assert len(rows_in(page_for(best), "day-board")) == 20
    assert len(rows_in(page_for(best, "?page=999"), "day-board")) == 4


def test_banned_and_deleted_players_leave_the_boards(client):
    banned, deleted = new_member("Banned"), new_member("Deleted")
    for player in (banned, deleted):
        finished(player)
    [day] = accounts.personal_data(deleted)["daily_deals"]
    assert (day["day"], day["variant"], len(day["scores"])) == (days.today(), "ihaleli", 3)
    accounts.ban(banned)
    accounts.delete_account(deleted)
    page = client.get("/daily/?variant=ihaleli").text
    assert rows_in(page, "day-board") == rows_in(page, "week-board") == []
    accounts.unban(banned)
    assert len(rows_in(client.get("/daily/?variant=ihaleli").text, "day-board")) == 1


def test_a_name_is_text_and_a_guest_without_one_is_asked():
    named, unnamed = (Player.objects.create(name=name) for name in ("<b>&x", "Guest 1234"))
    for player in (named, unnamed):
        scored(player, [1, 2, 3])
    assert "data-choose-name" in page_for(unnamed)
    assert "data-choose-name" not in (page := page_for(named))
    assert "&lt;b&gt;&amp;x" in page and "<b>&x" not in page


def test_a_guests_streak_joins_their_accounts(calendar):
    account, [guest] = new_member("Işık"), new_players(1)
    scored(account, [1, 1, 1])
    calendar.advance(days=1)
    scored(guest, [1, 1, 1])
    merging.merge(guest, account)
    assert progress_of(account.pk).streak == 2


@pytest.mark.parametrize("guest_first", [True, False])
def test_when_both_have_a_result_the_earlier_stands(guest_first):
    account, [guest] = new_member("Işık"), new_players(1)
    first, second = (guest, account) if guest_first else (account, guest)
    scored(first, [1, 1, 1]), scored(second, [90, 90, 90])
    merging.merge(guest, account)
    assert rows_in(page_for(account), "day-board") == ["1 Işık 1 1 1 3"]


def test_a_result_stands_before_an_unfinished_try_which_becomes_practice():
    account, [guest] = new_member("Işık"), new_players(1)
    unfinished = begun(account)
    counted = scored(guest, [7, 7, 7])
    merging.merge(guest, account)
    played(live.load(unfinished.id))
    assert rows_in(page_for(account), "day-board") == ["1 Işık 7 7 7 21"]
    assert DailyTry.objects.get(practice=False).table_id == begun(account).id == counted.id
