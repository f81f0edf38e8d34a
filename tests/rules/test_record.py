import json
import random
from dataclasses import replace

import pytest

from tables.rules.record import InvalidRecordError, read_record, replay, write_record
from tables.rules.ruleset import CLASSIC, GOMMELI, IHALELI, RULESETS
from tests.rules.house_rules import random_rules
from tests.rules.positions import CASES, HANDS, recorded

JUNK = [None, True, -1, 2.5, 1e300, float("nan"), "", "x", "\ud800", [], [[]], {}, {"a": 1}]


def record(deal=(), **changes):
    first = {"dealer": 3, "hands": HANDS, "moves": ["5"], **dict(deal)}
    return {"format": 1, "variant": "ihaleli", "deals": [first], **changes}


def fault(data):
    with pytest.raises(InvalidRecordError) as caught:
        replay(read_record(data))
    return caught.value


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_each_case_replays_to_its_answer(case):
    expect = dict(case["expect"])
    if not expect.pop("valid"):
        error = fault(case["record"])
        assert {key: getattr(error, key) for key in expect} == expect
        return
    match = replay(read_record(case["record"]))
    assert (list(match.totals), match.winner) == (expect["totals"], expect["winner"])
    assert list(match.winners) == expect.get("winners", list(match.winners[:1]))
    assert [list(deal.scores) for deal in match.results] == [d["scores"] for d in expect["deals"]]
    assert (match.deal.to_act, set(match.deal.legal())) == (expect["to_act"], set(expect["legal"]))


@pytest.mark.parametrize(("ruleset", "length"), [(CLASSIC, 101), (IHALELI, 3)])
def test_a_written_match_reads_back_and_replays_to_the_same_end(ruleset, length):
    written, end = recorded(ruleset, length, seed=1)
    read = read_record(json.loads(json.dumps(write_record(written))))
    assert read == written
    assert replay(read) == end


@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
def test_so_does_one_under_any_house_rules(game):
    for seed in range(8):
        written, end = recorded(*random_rules(game, random.Random(seed), targets=False), seed)
        read = read_record(json.loads(json.dumps(write_record(written))))
        assert (read, replay(read)) == (written, end)


@pytest.mark.parametrize(
    ("variant", "options", "version"),
    [
        ("classic", {"target": 51}, 1),
        ("ihaleli", {"deals": 2, "min_bid": 5}, 1),
        ("classic", {"deals": 2}, 2),
        ("ihaleli", {"target": 51}, 2),
        ("ihaleli", {"min_bid": 4}, 2),
        ("esli", {}, 2),
        ("kozmaca", {}, 2),
    ],
)
def test_a_record_is_written_in_the_oldest_format_that_holds_it(variant, options, version):
    read = read_record(record(format=2, variant=variant, options=options))
    assert write_record(read)["format"] == version


def test_format_1_refuses_a_newer_game_and_ignores_a_house_rule():
    assert str(fault(record(variant="esli"))) == 'the variant esli needs "format": 2'
    assert read_record(record(options={"target": 9, "min_bid": 4})) == read_record(record())


@pytest.mark.parametrize("kitty", ["...", "AKQJ...", "AKQJT...", 4, None])
def test_a_kitty_must_be_the_cards_that_are_in_no_hand(kitty):
    data = write_record(recorded(GOMMELI, 2, seed=1)[0])
    data["deals"][1]["kitty"] = kitty
    assert (fault(data).deal, fault(data).move) == (2, None)


def test_automatic_moves_are_written_only_when_there_are_some():
    plain = read_record(record())
    marked = replace(plain, deals=(replace(plain.deals[0], automatic=(1,)),))
    assert "automatic" not in write_record(plain)["deals"][0]
    assert write_record(marked)["deals"][0]["automatic"] == [1]
    assert read_record(write_record(marked)) == marked


@pytest.mark.parametrize("junk", JUNK, ids=ascii)
def test_unknown_keys_are_ignored_whatever_they_hold(junk):
    noisy = record({"automatic": junk}, players=junk, date=junk, options={"target": junk})
    assert read_record(noisy) == read_record(record())


def test_a_commitment_without_its_seed_is_not_checked():
    assert read_record(record(shuffle={"commitment": "00", "salt": ",,,"})).shuffle is None


@pytest.mark.parametrize(
    ("data", "cause", "deal", "move"),
    [
        ([], "must be a JSON object, not a list", None, None),
        ({}, '"format" is missing', None, None),
        (record(format=True), '"format" must be 1 or 2, not true', None, None),
        (record(options={"deals": 33}), "from 1 to 32, not 33", None, None),
        (record(variant="classic", options={"target": 0}), "from 1 to 1001", None, None),
        (record(options=[]), '"options" must be a JSON object', None, None),
        (record(shuffle={"seed": "ab", "salt": ""}), '"commitment" is missing', None, None),
        (record({"dealer": True}), '"dealer" must be a seat', 1, None),
        (record({"dealer": 4}), '"dealer" must be a seat', 1, None),
        (record({"hands": HANDS[:3]}), "needs 4 hands, not 3", 1, None),
        (record({"hands": ["A...", *HANDS[1:]]}), "seat 0 has 1 cards", 1, None),
        (record({"hands": ["AAQJ.432.432.432", *HANDS[1:]]}), "SA is dealt more", 1, None),
        (record({"moves": "5"}), '"moves" must be a list', 1, None),
        (record({"moves": [5, True]}), "true is not a bid", 1, 2),
        (record({"moves": [5, 5]}), "5 by seat 1 is illegal: the lowest bid allowed is 6", 1, 2),
    ],
)
def test_a_fault_is_named_and_placed(data, cause, deal, move):
    error = fault(data)
    assert cause in str(error)
    assert (error.deal, error.move) == (deal, move)


def test_a_move_after_the_last_trick_is_at_fault():
    data = write_record(recorded(IHALELI, 1, seed=2)[0])
    moves = data["deals"][0]["moves"]
    moves.append("SA")
    assert fault(data).move == len(moves)


def test_junk_in_place_of_any_part_is_refused_in_a_short_sentence():
    clean, rng = json.dumps(write_record(recorded(IHALELI, 2, seed=3)[0])), random.Random(0)
    for _ in range(400):
        data = json.loads(clean)
        deal = rng.choice(data["deals"])
        part = rng.choice([data["options"], data["shuffle"], deal["hands"], deal["moves"], deal])
        key = rng.choice(list(part) if isinstance(part, dict) else range(len(part)))
        part[key] = rng.choice([junk for junk in JUNK if junk not in (None, [])])
        assert len(str(fault(data))) < 120
