"""The shuffle check knows no rules, and still finds any card that was not where the seed put it."""

import itertools
import random

import pytest

from tables.rules.cards import DECK
from tables.rules.notation import read_hand, write_hand
from tables.rules.record import read_record, replay
from tables.rules.ruleset import CLASSIC, GOMMELI, RULESETS
from tests.engine.asking import ask, seeded_match
from tests.rules.house_rules import random_rules
from tests.rules.throw_aways import THREE, THROW_AWAYS

four_and_three = pytest.mark.parametrize(
    "ruleset", [CLASSIC, THREE, GOMMELI], ids=["four", "three", "kitty"]
)


def as_kept(hand):
    return "".join(sorted(read_hand(hand)))


def verdicts(ruleset, honest, records):
    """Those of seat 0's browser, which saw the honest match."""
    kept = {
        "commitment": honest["shuffle"]["commitment"],
        "seat": 0,
        "nonce": honest["shuffle"]["salt"].split(",")[0],
        "hands": [as_kept(deal["hands"][0]) for deal in honest["deals"]],
        "kitties": [as_kept(deal["kitty"]) for deal in honest["deals"] if "kitty" in deal],
    }
    sizes = {"seats": ruleset.seats, "handSize": ruleset.hand_size, "kittySize": ruleset.kitty_size}
    return set(ask("verdict", [[record, sizes, kept] for record in records]))


def two_deals(ruleset):
    records = (seeded_match(ruleset, number)[0] for number in itertools.count())
    return next(record for record in records if len(record["deals"]) == 2)


def with_deal(record, at, **changes):
    deals = record["deals"].copy()
    deals[at] = deals[at] | changes
    return record | {"deals": deals}


@pytest.mark.parametrize("ruleset", [*RULESETS.values(), *THROW_AWAYS], ids=lambda each: each.key)
def test_an_honest_match_is_fair(ruleset):
    record = two_deals(ruleset)
    assert verdicts(ruleset, record, [record]) == {"fair"}


@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
def test_so_is_one_under_house_rules(game):
    for number in range(4):
        ruleset, length = random_rules(game, random.Random(number))
        record, _ = seeded_match(ruleset, number, length=length)
        assert verdicts(ruleset, record, [record]) == {"fair"}


@pytest.mark.parametrize("blind", [True, False])
def test_a_match_that_ended_early_is_fair_wherever_it_stopped(blind):
    ruleset = GOMMELI.with_rules(blind_bury=blind)
    record = two_deals(ruleset)
    moves = record["deals"][1]["moves"]
    cut = [with_deal(record, 1, moves=moves[:count]) for count in range(len(moves))]
    assert verdicts(ruleset, record, cut) == {"fair"}


def test_another_kitty_fails_in_the_record_and_at_the_table():
    record = two_deals(GOMMELI)
    deal = record["deals"][1]
    kitty = write_hand((*read_hand(deal["kitty"])[1:], read_hand(deal["hands"][1])[0]))
    tampered = with_deal(record, 1, kitty=kitty)
    assert verdicts(GOMMELI, record, [tampered]) == {"mismatch"}
    assert verdicts(GOMMELI, tampered, [record]) == {"mismatch"}


@four_and_three
def test_no_two_cards_can_change_hands_unnoticed(ruleset):
    record = two_deals(ruleset)
    deal = record["deals"][1]
    holders = {card: seat for seat, hand in enumerate(deal["hands"]) for card in read_hand(hand)}
    if ruleset.kitty_size:
        holders |= dict.fromkeys(
            read_hand(deal["kitty"]), replay(read_record(record)).deal.declarer
        )
    swaps = [
        {one: another, another: one}
        for one, another in itertools.combinations(DECK, 2)
        if holders.get(one) != holders.get(another)
    ]
    forged = [
        with_deal(record, 1, moves=[swap.get(move, move) for move in deal["moves"]])
        for swap in swaps
    ]
    assert verdicts(ruleset, record, forged) == {"mismatch"}


@four_and_three
def test_a_damaged_record_fails_and_breaks_nothing(ruleset):
    record, seats = two_deals(ruleset), ruleset.seats
    first, second = record["deals"]
    moves, junk = first["moves"], [None, 7.5, "text", [None], {"seed": 1}]
    damaged = [
        *junk,
        *(record | {key: value} for key in ("format", "shuffle", "deals") for value in junk),
        *(with_deal(record, 0, **{key: value}) for key in first for value in junk),
        *(record | {"shuffle": record["shuffle"] | {key: "0"}} for key in record["shuffle"]),
        *(record | {"deals": deals} for deals in ([], [second], [second, first])),
        with_deal(record, 1, dealer=first["dealer"]),
        with_deal(record, 0, moves=moves[:-seats]),
        with_deal(record, 0, moves=moves[:-seats] + moves[-2 * seats : -seats]),
    ]
    assert verdicts(ruleset, record, damaged) == {"mismatch"}
