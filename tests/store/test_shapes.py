"""Other games, other cards and other policies, through the database."""

import pytest

from tables.hints import services as hints
from tables.kinds import POLICIES, Kind, Policy
from tables.lobby.queries import lobby
from tables.models import Seat
from tables.rules.record import replay
from tables.rules.ruleset import IHALELI, RULESETS
from tables.steps.refusals import RefusedError
from tables.store import live, play, seating
from tables.store.records import record_of
from tests.rules.throw_aways import PAIRS, THREE
from tests.steps.test_shapes import LAID_OUT
from tests.store.rows import hurried, new_players, played, started

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("ruleset", "winners"), [(THREE, 1), (PAIRS, 2)])
def test_a_match_of_another_shape_ends_with_its_places_and_record(ruleset, winners, monkeypatch):
    monkeypatch.setitem(RULESETS, ruleset.key, ruleset)
    table = live.load(played(started(new_players(ruleset.seats), ruleset)).id)
    places = sorted(Seat.objects.values_list("place", flat=True))
    assert (len(places), places.count(1), places[winners]) == (ruleset.seats, winners, 2)
    assert replay(record_of(table)) == table.match


def test_the_lobby_counts_a_games_own_seats(monkeypatch):
    monkeypatch.setitem(RULESETS, THREE.key, THREE)
    host, *others = new_players(3)
    table = seating.open_private(host, THREE, 1, relaxed=False, listed=True)
    assert [listing.free_seats for listing in lobby().open] == [2]
    for player in others:
        table = seating.sit(table, player)
    assert lobby().open == ()


def test_the_record_of_laid_out_hands_claims_no_shuffle():
    seats = tuple(map(seating.as_occupant, new_players(4)))
    table = played(hurried(seating.open_table(Kind.SOLO, IHALELI, 1, seats, cards=LAID_OUT)))
    record = record_of(live.load(table.id))
    assert (record.shuffle, record.deals[0].hands) == (None, LAID_OUT.hands)


def test_a_kinds_policy_decides_what_its_tables_allow(monkeypatch):
    nothing = Policy(rematch=None, hints=False, pauses=False, shows_cards=False)
    monkeypatch.setitem(POLICIES, Kind.PRIVATE, nothing)
    [player] = new_players(1)
    table = played(started([player]), until=lambda table: table.to_act == 0)
    for ask in (hints.ask, play.take_break):
        with pytest.raises(RefusedError):
            ask(table, player.pk)
    table = played(table)
    assert record_of(table) is None
    with pytest.raises(RefusedError):
        seating.rematch(table, player)
