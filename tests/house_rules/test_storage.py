from random import Random

import pytest

from tables.kinds import Kind
from tables.models import Table
from tables.rules.house_rules import with_options
from tables.rules.record import read_record
from tables.rules.ruleset import ESLI, IHALELI, RULESETS
from tables.state import Stage
from tables.store import live, records, seating
from tests.rules.house_rules import random_rules
from tests.store.rows import hurried, new_players, played

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
def test_any_house_rules_come_back_from_the_row(game):
    [host], rng = new_players(1), Random(game.key)
    for _ in range(20):
        ruleset, length = random_rules(game, rng)
        loaded = live.load(seating.open_private(host, ruleset, length, False).id)
        assert (loaded.ruleset, loaded.length) == (ruleset, length)


def test_a_table_with_the_usual_rules_has_the_row_that_it_always_had():
    [host] = new_players(1)
    seating.open_private(host, IHALELI, 3, relaxed=True)
    assert Table.objects.values_list("options", "clock").get() == (None, None)


def test_the_record_and_the_rematch_keep_the_rules_and_the_clock():
    [host] = new_players(1)
    ruleset, length = with_options(ESLI, {"target": 1, "open_hand": False, "min_bid": 7})
    table = played(seating.open_solo(host, ruleset, length=length, clock=40))
    table = live.load(table.id)
    assert table.stage is Stage.OVER
    download = records.download_of(table)
    assert download["options"] == {"target": 1, "min_bid": 7, "open_hand": False}
    assert read_record(download).ruleset == ruleset
    following = live.load(seating.rematch(table, host).id)
    assert (following.ruleset, following.length, following.clock) == (ruleset, 1, 40)


def test_the_long_clock_gives_40_seconds_and_the_unseen_one():
    table = seating.open_private((host := new_players(1)[0]), IHALELI, 1, False, clock=40)
    table = hurried(seating.start(table, host.pk))
    table = played(table, until=lambda table: table.waits_for_person)
    assert table.deadline - table.opens_at == pytest.approx(41)


@pytest.mark.parametrize("options", [{"min_bid": 4}, {"target": 51}])
def test_a_rated_table_cannot_have_house_rules(options):
    seats = tuple(map(seating.as_occupant, new_players(4)))
    with pytest.raises(ValueError, match="usual rules"):
        seating.open_table(Kind.QUICK, *with_options(IHALELI, options), seats, rated=True)


@pytest.mark.parametrize("options", [{"jokers": 2}, {"min_bid": 1}, [1], "x"])
def test_a_row_with_rules_that_cannot_be_read_is_never_played_by_others(options):
    table = seating.open_private(new_players(1)[0], IHALELI, 1, False)
    Table.objects.update(options=options)
    assert live.load(table.id).unreadable
