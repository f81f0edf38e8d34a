"""Partners, three seats and house rules in the admin, in reports and in the data download."""

import pytest
from django.utils.html import escape

from tables.board.rule_words import differences
from tables.models import Table
from tables.reports.models import Report
from tables.rules.house_rules import with_options
from tables.rules.ruleset import ESLI, GOMMELI, RULESETS
from tables.store.personal_data import matches_played
from tests.admin.people import MATCHES, TABLES, listed, member
from tests.store import rows

pytestmark = pytest.mark.django_db

HIDDEN_HANDS, _ = with_options(ESLI, {"open_hand": False})


def test_a_matchs_page_names_its_sides_and_house_rules(boss):
    players = rows.new_players(4)
    table = rows.played(rows.started(players, HIDDEN_HANDS))
    page = boss.get(f"{MATCHES}{table.id}/change/").text
    order = ["Side 1", "Player 0", "Player 1", "Side 2", "Player 2", "Player 3"]
    assert sorted(order, key=page.index) == order
    [rule] = differences(HIDDEN_HANDS)
    assert escape(rule) in page
    assert matches_played(players[0])["matches"][0]["options"]["open_hand"] is False


def test_each_game_has_a_filter(boss):
    tables = {key: rows.started(rows.new_players(1), game) for key, game in RULESETS.items()}
    for key, table in tables.items():
        assert listed(boss, TABLES, game=key) == [table.id]


def test_a_table_whose_house_rules_are_damaged_still_has_its_page(boss):
    table = rows.started(rows.new_players(2), HIDDEN_HANDS)
    Table.objects.update(options={"open_hand": "perhaps"})
    assert "End unrated" in boss.get(f"{TABLES}{table.id}/change/").text


def test_a_table_for_three_has_three_seats_to_show_and_to_report(boss, client):
    reporter, *others = member("Deniz"), *rows.new_players(2)
    table = rows.started([reporter, *others], GOMMELI)
    client.force_login(reporter.user)
    for seat, status in ((3, 404), (2, 302)):
        assert (
            client.post(f"/t/{table.code}/report/{seat}/", {"reason": "name"}).status_code == status
        )
    assert Report.objects.get().player == others[1]
    page = boss.get(f"{TABLES}{table.id}/change/").text
    assert "Player 1" in page and "Side 1" not in page and table.seed not in page
