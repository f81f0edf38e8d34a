"""The browser's rules answer as Python's do."""

import dataclasses
import json
import random
import re
from pathlib import Path

import pytest

import batak_site
from tables.board.engine_numbers import engine_numbers
from tables.perspective import perspective
from tables.rules.cards import DECK, SUITS
from tables.rules.errors import IllegalMoveError, Reason
from tables.rules.match import places_of
from tables.rules.record import read_record, replay
from tables.rules.ruleset import CLASSIC, IHALELI, RULESETS
from tables.rules.shuffle import commitment_to, deal_hands, first_dealer
from tests.engine.asking import ask, seeded_match
from tests.rules.positions import CASES

EVERY_MOVE = ("pass", *map(str, range(-1, 16)), *SUITS, *DECK)
both_games = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)


def refusal(match, move):
    try:
        match.apply(move)
    except IllegalMoveError as error:
        return [error.reason.name, error.about]
    return None


def as_json(value):
    return json.loads(json.dumps(value))


def described(match, attempt):
    deal, totals = match.deal, match.totals
    standing = deal.result and as_json(
        [deal.result._asdict(), totals, match.winner, places_of(totals)]
    )
    return [deal.phase, deal.to_act, " ".join(deal.legal()), refusal(match, attempt), standing]


def assert_same_course(ruleset, numbers, given=None):
    """Each state is also offered one move, legal or not, from its hand or from anywhere."""
    rng, subjects, expected = random.Random(numbers[0]), [], []
    for number in numbers:
        record, states = seeded_match(ruleset, number)
        held = (match.deal.hands[match.deal.to_act or 0] for match in states)
        attempts = [rng.choice(rng.choice([hand or DECK, EVERY_MOVE])) for hand in held]
        subjects.append([record, attempts])
        expected.append(list(map(described, states, attempts)))
    for number, found, wanted in zip(
        numbers, ask("course", subjects, given), expected, strict=True
    ):
        assert found == wanted, f"match {number}"


@both_games
def test_seeded_matches_have_the_same_legal_moves_refusals_and_scores(ruleset):
    assert_same_course(ruleset, range(40))


@pytest.mark.slow
@both_games
@pytest.mark.parametrize("first", range(0, 1000, 250))
def test_so_do_a_thousand_matches_of_each_game(ruleset, first):
    assert_same_course(ruleset, range(first, first + 250))


def test_the_numbers_come_from_python():
    changes = {"lowest_bid": 3, "highest_bid": 6, "forced_contract": 2, "points_per_bid_trick": 7}
    house_rules = dataclasses.replace(IHALELI, **changes, points_per_extra_trick=3)
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(RULESETS, IHALELI.key, house_rules)
        numbers = engine_numbers(bot=False)
    assert list(numbers) == ["rulesets"]
    assert_same_course(house_rules, range(10), numbers)


def test_every_recorded_case_gets_its_verdict():
    for case, found in zip(CASES, ask("verify", [case["record"] for case in CASES]), strict=True):
        for key, expected in case["expect"].items():
            tidy = sorted if key == "legal" else as_json
            assert tidy(found[key]) == tidy(expected), case["name"]


def test_every_move_is_refused_for_the_same_reason_in_every_recorded_position():
    records = [case["record"] for case in CASES if case["expect"]["valid"]]
    matches = [replay(read_record(record)) for record in records]
    expected = [[refusal(match, move) for move in EVERY_MOVE] for match in matches]
    assert ask("refusals", [[record, EVERY_MOVE] for record in records]) == expected
    reasons = {refused[0] for position in expected for refused in position if refused}
    assert reasons == set(Reason.__members__)


@both_games
def test_a_record_is_written_back_as_it_was_even_if_unfinished(ruleset):
    records = [seeded_match(ruleset, number)[0] for number in range(6)]
    for record, moves in zip(records, (0, 1, 5, 20, 56), strict=False):
        del record["deals"][-1]["moves"][moves:]
    del records[1]["shuffle"]
    assert ask("rewrite", records) == records


def test_a_damaged_record_is_refused_and_breaks_nothing():
    record, _ = seeded_match(CLASSIC, 1)
    deal = record["deals"][0]
    junk = [None, 7.5, "text", [None], {"seed": 1}]
    damaged = [
        *junk,
        *(record | {key: value} for key in ("format", "variant", "deals") for value in junk),
        *(record | {"deals": [deal | {key: value}]} for key in deal for value in junk),
        *(record | {"options": {"target": value}} for value in (0, 1002, 1.5, "many")),
        *(record | {"shuffle": record["shuffle"] | {key: "0"}} for key in record["shuffle"]),
        record | {"deals": []},
    ]
    assert not any(verdict["valid"] for verdict in ask("verify", damaged))


def test_shuffles_are_the_same_for_text_of_any_length_and_script():
    rng = random.Random(1)
    seeds = ["a" * size for size in range(200)] + ["بَتَك", "İhaleli 🂡" * 40]
    subjects = [[seed, f"{rng.randbytes(16).hex()},,,", rng.randint(1, 40)] for seed in seeds]
    assert ask("shuffle", subjects) == as_json(
        [
            [commitment_to(seed), first_dealer(seed, salt), deal_hands(seed, salt, number)]
            for seed, salt, number in subjects
        ]
    )


@both_games
def test_a_perspective_has_pythons_fields_and_no_hidden_card(ruleset):
    record, states = seeded_match(ruleset, 3)
    [views] = ask("views", [[record, 2]])
    for match, view in zip(states, views, strict=True):
        fields = {re.sub("([A-Z])", r"_\1", name).lower(): value for name, value in view.items()}
        for name, value in perspective(match, 2)._asdict().items():
            if name not in ("ruleset", "results", "calls", "trick", "tricks"):
                assert fields[name] == as_json(value), name
        hidden = {card for seat in (0, 1, 3) for card in match.deal.hands[seat]}
        assert not hidden & set(re.findall(r'"(\w\w)"', json.dumps(view)))


def test_the_engine_and_the_offline_page_stay_under_60_kb():
    scripts = Path(batak_site.__file__).parent / "static/js"
    files = [*(scripts / "engine").iterdir(), *(scripts / "offline").iterdir()]
    assert sum(path.stat().st_size for path in files) < 60_000
