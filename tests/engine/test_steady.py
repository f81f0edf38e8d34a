"""The browser's bot makes steady's very moves, so it is exactly as strong."""

from random import Random

import pytest

from tables.bots import steady
from tables.bots.stalemate import PATIENCE, stands_aside
from tables.perspective import perspective
from tables.rules.house_rules import with_options
from tables.rules.match import Match
from tables.rules.record import Record, RecordedDeal, write_record
from tables.rules.ruleset import CLASSIC, IHALELI, RULESETS
from tables.rules.shuffle import deal_hands
from tests.engine.asking import any_move, ask, seeded_match
from tests.rules.house_rules import random_rules


def steadys_move(match, rng=None):
    return steady.choose(perspective(match, match.deal.to_act), rng)


def steadys_moves(match):
    """A card of an open hand may be chosen by its own seat, or by the declarer."""
    seats = match.deal.to_act, match.deal.chooser
    by_seat = {seat: steady.choose(perspective(match, seat), None) for seat in set(seats)}
    return [by_seat[seat] for seat in seats]


def assert_same_moves(matches):
    records, courses = zip(*matches, strict=True)
    for number, found in enumerate(ask("steady", records)):
        expected = [steadys_moves(match) for match in courses[number] if not match.deal.result]
        assert found == expected, f"match {number}"


@pytest.mark.parametrize("ruleset", [CLASSIC, IHALELI], ids=lambda game: game.key)
@pytest.mark.parametrize("player", [steadys_move, any_move])
@pytest.mark.parametrize("matches", [15, pytest.param(200, marks=pytest.mark.slow)])
def test_it_chooses_steadys_move_in_every_position(ruleset, player, matches):
    assert_same_moves(seeded_match(ruleset, number, player) for number in range(matches))


@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
@pytest.mark.parametrize("player", [steadys_move, any_move])
@pytest.mark.parametrize("matches", [6, pytest.param(40, marks=pytest.mark.slow)])
def test_it_does_so_under_house_rules(game, player, matches):
    drawn = [random_rules(game, Random(n), targets=player is steadys_move) for n in range(matches)]
    assert_same_moves(
        seeded_match(ruleset, number, player, length)
        for number, (ruleset, length) in enumerate([(game, 3), *drawn])
    )


def test_it_stands_aside_in_the_same_stuck_match():
    ruleset, length = with_options(IHALELI, {"defenders_need": 2, "target": 1001})
    states, deals = [], []
    for number in range(1, 27):
        hands = deal_hands("stuck", "", number)
        match = states[-1].next_deal(hands) if states else Match.start(ruleset, length, 0, hands)
        states.append(match)
        while not match.deal.result:
            # A hopeless bid of 13 sinks each seat in turn.
            hopeless = number <= PATIENCE and not match.deal.calls
            states.append(match := match.apply("13" if hopeless else steadys_move(match)))
        deals.append(RecordedDeal(match.deal.dealer, hands, match.deal.moves))
    assert any(stands_aside(perspective(match, match.deal.to_act)) for match in states)
    assert_same_moves([(write_record(Record(ruleset, length, tuple(deals))), states)])
