"""The summary, the trend, the replay's marks, a second try and "Play again"."""

import json
import re
from dataclasses import replace

import pytest
from django.test import Client

from accounts.models import Player
from tables.kinds import Kind
from tables.models import Seat, Table
from tables.perspective import perspective
from tables.ratings.queries.profiles import results_by_game
from tables.review import views
from tables.review.again import again_from
from tables.review.decisions import by_the_rules, decisions_in, missed_in
from tables.review.findings import Findings
from tables.review.judging import Mistake
from tables.review.luck import Luck
from tables.review.models import Review
from tables.review.outcomes import Outcome
from tables.review.queries import TREND_MATCHES, trend_of
from tables.review.retry import alike, position
from tables.review.summary import summary_of
from tables.rules.match import Match
from tables.rules.record import read_record, replay, write_record
from tables.rules.ruleset import ESLI, GOMMELI, IHALELI, RULESETS
from tables.rules.tricks import Trick
from tables.store import live, seating
from tables.store.records import record_of
from tests.daily.tries import finished
from tests.rules.positions import recorded
from tests.scale.visitors import client_of, new_member
from tests.store.rows import new_players, played, started

pytestmark = pytest.mark.django_db

CLEAN = Findings(1, 40, (), Luck(5, 5, 50), accuracy=95, small_losses=0)


def store(table, seat, findings):
    row = Seat.objects.get(table_id=table.id, number=seat)
    Review.objects.update_or_create(seat=row, defaults={"findings": findings.as_data()})
    return client_of(row.player)


def last_choice(table, seat):
    number, view, made = decisions_in(record_of(table), table.match.results, 1, seat)[-1]
    better = next(move for move in view.legal if move != made)
    return Mistake(1, number, made, better, 12, 1, 0.7)


@pytest.fixture
def table():
    return played(started(new_players(4)))


def ended(*totals):
    _, match = recorded(IHALELI, 1, 0)
    return Match(1, match.deal, (match.results[0]._replace(scores=totals),))


def test_a_player_beaten_170_to_30_on_six_decisions_is_not_praised():
    findings = CLEAN._replace(decisions=6, small_losses=7.6, strengths=(9, 14.2, 10, 10))
    summary = summary_of(findings, ended(30, 170, 0, 0), 0)
    assert (summary.praise, summary.few_decisions, summary.unexplained) == (False, True, True)
    assert (summary.behind, summary.small_losses, summary.weaker_cards) == (140, 8, 5)


def test_praise_takes_a_win_enough_decisions_accuracy_and_no_mistake():
    def praised(seat=0, **changes):
        return summary_of(CLEAN._replace(**changes), ended(170, 30, 0, 0), seat).praise

    assert praised()
    assert not praised(seat=1)
    assert not praised(decisions=6)
    assert not praised(accuracy=70)
    assert not praised(mistakes=(Mistake(1, 1, "8", "5", 9, 1, 0),))


def test_the_page_accounts_for_a_loss(table):
    totals, winner = table.match.totals, table.match.winner
    loser = totals.index(min(totals))
    strengths = [9 if seat == winner else 4 for seat in range(4)]
    findings = CLEAN._replace(decisions=6, small_losses=1, missed=31, strengths=strengths)
    text = store(table, loser, findings).get(f"/m/{table.code}/review/").text
    assert "Well played" not in text
    assert f'data-behind="{totals[winner] - totals[loser]}"' in text
    for words in ("So few decisions", "by 5 tricks", "about 1 point", "<dd>31</dd>"):
        assert words in text
    assert "Well played" in store(table, winner, CLEAN).get(f"/m/{table.code}/review/").text


def test_choices_made_for_the_player_are_counted_and_forced_cards_are_not():
    record, match = recorded(IHALELI, 1, 0)
    deal, own = record.deals[0], decisions_in(record, match.results, 1, 0)
    away = replace(record, deals=(replace(deal, automatic=tuple(range(1, len(deal.moves) + 1))),))
    assert missed_in(away, match.results, 1, 0, by_the_rules) == len(own) > 0
    assert missed_in(record, match.results, 1, 0, by_the_rules) == 0


def test_a_stored_mistake_has_only_the_keys_that_an_older_process_reads():
    mistake = Mistake(1, 1, "8", "5", 9, 1, 0, (Outcome(1, 2, 3, 4, 5),) * 2)
    data = json.loads(json.dumps((findings := CLEAN._replace(mistakes=(mistake,))).as_data()))
    assert tuple(data["mistakes"][0]) == Mistake._fields[:7]
    assert Findings.from_data(data) == findings


def test_a_review_of_the_first_release_has_reasons_marks_and_a_second_try(table):
    client = store(table, 1, CLEAN._replace(mistakes=(mistake := last_choice(table, 1),)))
    data = Review.objects.get().findings
    Review.objects.update(findings={name: data[name] for name in Findings._fields[:4]})
    for page in ("review/", "review/?try=1", f"replay/?move={mistake.number - 1}"):
        text = client.get(f"/m/{table.code}/{page}").text
        assert re.search(r"0\.7</bdi> more tricks than", text)
        assert "data-accuracy" not in text
    assert trend_of(*[table.seats[1].player_id] * 2) is None


def test_a_profile_shows_others_only_public_matches_and_links_to_none():
    member, codes = new_member("Selin"), {}
    for kind, accuracy in [(Kind.LISTED, 61), (Kind.PRIVATE, 87), (Kind.PAST_DAILY, 99)]:
        table = played(started([member, *new_players(1)]))
        Table.objects.filter(pk=table.id).update(kind=kind)
        own = store(table, table.seat_of(member.pk), CLEAN._replace(accuracy=accuracy))
        codes[accuracy] = table.code
    mine, theirs = (each.get(f"/players/{member.pk}/").text for each in (own, Client()))
    assert re.findall(r'<rect width="1" height="(\d+)"', mine) == ["61", "87"]
    assert codes[61] in mine
    assert codes[87] in mine
    assert results_by_game(member)["ihaleli"].matches == 2
    assert re.findall(r'<rect width="1" height="(\d+)"', theirs) == ["61"]
    assert re.search(r"data-recent>\D*61%", theirs)
    assert not any(code in theirs for code in codes.values())


def test_a_guests_trend_weighs_matches_by_decisions_and_compares_with_those_before():
    [guest] = new_players(1)
    figures = [(50, 10), *[(80, 10)] * (TREND_MATCHES - 1), (100, 90), (None, 0)]
    for accuracy, decisions in figures:
        table = played(started([guest]))
        client = store(table, 0, CLEAN._replace(accuracy=accuracy, decisions=decisions))
    trend = trend_of(guest.pk, guest.pk)
    assert (len(trend.matches), trend.recent, trend.earlier) == (TREND_MATCHES, 90, 50)
    assert "data-earlier" in client.get(f"/m/{table.code}/review/").text


def test_only_its_player_sees_a_mistake_in_the_replay(table):
    mistake = last_choice(table, 2)
    own = store(table, 2, CLEAN._replace(mistakes=(mistake,)))
    address = f"/m/{table.code}/replay/?move={mistake.number - 1}"
    page = own.get(address).text.partition('id="script"')[0]
    assert f'class="signed better"><span class="card" data-card="{mistake.better}"' in page
    assert f"/m/{table.code}/review/?try=1" in page
    frames = own.get(f"{address}&format=json").json()["frames"]
    assert [at for at, f in enumerate(frames) if "mistake" in f["data"]] == [mistake.number - 1]
    neighbour = client_of(Player.objects.get(pk=table.seats[0].player_id))
    for other in (neighbour, Client()):
        for suffix in ("", "&format=json"):
            assert not re.search("signed|try=|data-reason", other.get(address + suffix).text)
    assert Client().get(f"/m/{table.code}/review/?try=1").status_code == 403


@pytest.mark.parametrize(
    "ruleset", [*RULESETS.values(), GOMMELI.with_rules(blind_bury=False)], ids=lambda r: r.key
)
def test_a_second_try_starts_with_the_same_sight_from_seat_0(ruleset):
    record, match = recorded(ruleset, 101 if ruleset.length_option == "target" else 2, 1)
    for seat in range(ruleset.seats):
        for number, view, made in decisions_in(record, match.results, len(record.deals), seat):
            mistake = Mistake(len(record.deals), number, made, made, 1, 1, 1)
            turned = replay(read_record(write_record(position(record, mistake, view))))
            again = perspective(turned, 0)
            assert turned.deal.chooser == 0
            assert again.totals == view.totals[seat:] + view.totals[:seat]
            for name in ("hand", "legal", "open_hand", "buried", "kitty", "trump", "contract"):
                assert getattr(again, name) == getattr(view, name)


def test_cards_that_no_live_card_parts_are_the_same_choice():
    record, match = recorded(IHALELI, 1, 0)
    hand = ("HK", "HJ", "HT", "H8", "H6", "C9")
    view = decisions_in(record, match.results, 1, 0)[-1].view._replace(
        hand=hand, legal=hand, tricks=(Trick(1, ("HQ", "H2", "H3", "H4")),), trick=Trick(3, ("H7",))
    )
    assert alike(view, "HJ") == ["HK", "HJ", "HT"]
    assert alike(view, "H8") == ["H8"]
    assert alike(view, "pass") == ["pass"]


@pytest.mark.parametrize("number", ["0", "2", "", "x", "-1", "9" * 40])
def test_a_mistake_that_is_not_there_is_named_as_the_cause(table, number):
    client = store(table, 0, CLEAN._replace(mistakes=(last_choice(table, 0),)))
    reply = client.get(f"/m/{table.code}/review/?try={number}", follow=True)
    assert "no mistake with that number" in reply.text
    assert 'id="retry"' in client.get(f"/m/{table.code}/review/?try= ١").text


def test_whoever_may_not_see_the_cards_is_sent_to_the_table(table, monkeypatch):
    client = store(table, 0, CLEAN._replace(mistakes=(last_choice(table, 0),)))
    monkeypatch.setattr(views, "record_for", lambda *_: None)
    for ask, query in [(client.get, ""), (client.get, "?try=1"), (client.post, "")]:
        assert ask(f"/m/{table.code}/review/{query}").url == f"/t/{table.code}/"


def test_play_again_starts_the_same_game_rules_clock_and_level():
    [player], rules = new_players(1), ESLI.with_rules(open_hand=False)
    first = seating.open_solo(player, rules, "easy", 3, clock=40)
    action, fields = again_from(first)
    code = client_of(player).post(action, fields).url.split("/")[2]
    second = live.load_by_code(code)
    assert code != first.code
    assert (second.ruleset, second.length, second.clock) == (rules, 3, 40)
    assert [each.bot for each in second.seats[1:]] == ["easy"] * 3


def test_play_again_leads_to_the_same_people_or_the_queue_where_there_were_any(table):
    text = store(table, 0, CLEAN).get(f"/m/{table.code}/review/").text
    assert re.search(rf'action="/t/{table.code}/rematch/".*data-play-again', text, re.DOTALL)
    assert again_from(table._replace(kind=Kind.QUICK)) == ("/quick/", {"variant": "ihaleli"})
    assert again_from(table._replace(kind=Kind.DAILY)) == ("/play/", {"variant": "ihaleli"})


def test_daily_deals_have_a_review_a_second_try_and_a_way_back_to_the_scores():
    table = finished(*new_players(1))
    client = store(table, 0, CLEAN._replace(mistakes=(last_choice(table, 0),)))
    assert f"/daily/?table={table.code}" in client.get(f"/m/{table.code}/review/").text
    assert 'id="retry"' in client.get(f"/m/{table.code}/review/?try=1").text
    assert "no player adds a random number" in client.get(f"/m/{table.code}/").text
