"""The browser's rules answer as Python's do."""

import itertools
import json
import random
import re
from pathlib import Path

import pytest

import batak_site
from tables.perspective import perspective
from tables.rules.card_sources import Seeded
from tables.rules.cards import DECK, SUITS, of_suit
from tables.rules.errors import IllegalMoveError
from tables.rules.match import Match
from tables.rules.record import Record, RecordedDeal, read_record, replay, write_record
from tables.rules.ruleset import CLASSIC, ESLI, GOMMELI, IHALELI, RULESETS, Phase
from tables.rules.scoring import terms_of
from tables.rules.shuffle import commitment_to
from tables.rules.tricks import duties
from tests.engine.asking import ask, seeded_match
from tests.rules.house_rules import random_rules
from tests.rules.positions import CASES
from tests.rules.throw_aways import THREE, THROW_AWAYS

EVERY_MOVE = ("pass", *map(str, range(-1, 18)), *SUITS, *DECK)
every_game = pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
SHAPES = (*RULESETS.values(), *THROW_AWAYS)
every_shape = pytest.mark.parametrize("ruleset", SHAPES, ids=lambda ruleset: ruleset.key)


def house_rules(number):
    """A game in which every rule is drawn by lot."""
    rng = random.Random(number)
    seats, seats_per_side = rng.choice([(2, 1), (3, 1), (4, 1), (4, 2), (4, 2), (6, 2), (6, 3)])
    hand_size = rng.randint(4, len(DECK) // seats)
    switches = ("auction", "open_hand", "must_beat", "must_trump", "break_trump")
    return IHALELI.with_rules(
        key=f"house{number}",
        seats=seats,
        seats_per_side=seats_per_side,
        hand_size=hand_size,
        fixed_trump=rng.choice([None, rng.choice(SUITS)]),
        first_lead=rng.choice(["declarer", "first_bidder"]),
        lowest_bid=rng.randint(0, 2),
        highest_bid=rng.randint(3, hand_size),
        forced_contract=rng.randint(0, 3),
        all_pass=rng.choice(["dealer", "first"]),
        points_per_bid_trick=rng.randint(1, 10),
        points_per_extra_trick=rng.randint(1, 10),
        defenders_need=rng.randint(0, 3),
        default_length=3,
        **{name: rng.random() < 0.5 for name in switches},
    )


def refuses(match, move):
    try:
        match.apply(move)
    except IllegalMoveError:
        return True
    return False


def duties_in(deal):
    if deal.phase is not Phase.PLAY:
        return []
    hand = deal.hands[deal.to_act]
    binding = duties(deal.ruleset, hand, deal.trick, deal.trump, deal.trump_played)
    return [f"{duty.reason.name}:{duty.about}" for duty in binding]


def as_json(value):
    return json.loads(json.dumps(value))


def described(match, attempt):
    deal, standing = match.deal, None
    if result := deal.result:
        terms = [terms_of(match.ruleset, result, seat) for seat in range(match.ruleset.seats)]
        standing = as_json([result._asdict(), terms, match.totals, match.winners, match.places])
    turn = [deal.phase, deal.to_act, deal.chooser, " ".join(deal.legal()), duties_in(deal)]
    return [*turn, refuses(match, attempt), standing]


def under_house_rules(game, number):
    """A match under the options that a host may choose. Random moves may never reach a target."""
    ruleset, length = random_rules(game, random.Random(number))
    return seeded_match(ruleset, number, length=length, most_deals=12)


def assert_same_course(rulesets, numbers, match_of=seeded_match):
    """Each state is also offered one move, legal or not, from its hand or from anywhere."""
    rng, subjects, expected = random.Random(numbers[0]), [], {}
    for ruleset, number in itertools.product(rulesets, numbers):
        record, states = match_of(ruleset, number)
        held = (match.deal.hands[match.deal.to_act or 0] for match in states)
        attempts = [rng.choice(rng.choice([hand or DECK, EVERY_MOVE])) for hand in held]
        subjects.append([record, attempts])
        expected[ruleset, number] = list(map(described, states, attempts))
    for key, found in zip(expected, ask("course", subjects, rulesets), strict=True):
        assert found == expected[key], key


@every_shape
def test_seeded_matches_have_the_same_legal_moves_refusals_and_scores(ruleset):
    assert_same_course([ruleset], range(10 if ruleset in THROW_AWAYS else 20))


@pytest.mark.slow
@every_game
@pytest.mark.parametrize("first", range(0, 1000, 250))
def test_so_do_a_thousand_matches_of_each_game(ruleset, first):
    assert_same_course([ruleset], range(first, first + 250))


@pytest.mark.parametrize("games", [100, pytest.param(1000, marks=pytest.mark.slow)])
def test_so_do_matches_under_any_house_rules(games):
    assert_same_course(list(map(house_rules, range(games))), range(2))


@every_game
@pytest.mark.parametrize("matches", [40, pytest.param(300, marks=pytest.mark.slow)])
def test_so_do_matches_under_a_hosts_options(ruleset, matches):
    assert_same_course([ruleset], range(matches), under_house_rules)


@pytest.mark.parametrize("slam_wins", [True, False])
def test_a_slam_ends_the_match_and_comes_first_whatever_the_totals(slam_wins):
    """Each seat holds one suit. Seat 0 goes down by 13 twice, and then takes every trick."""
    ruleset = ESLI.with_rules(slam_wins=slam_wins)
    hands = tuple(of_suit(DECK, suit) for suit in SUITS)
    match, deals = Match.start(ruleset, 8, 3, hands), []
    for calls in ("13 H", "pass pass pass 13 H", "pass pass 13 S"):
        match = match.next_deal(hands) if deals else match
        for move in calls.split():
            match = match.apply(move)
        while not match.deal.result:
            match = match.apply(match.deal.legal()[0])
        deals.append(RecordedDeal(match.deal.dealer, hands, match.deal.moves))
    assert match.totals[0] < match.totals[1]
    assert match.winners == ((0, 2) if slam_wins else ())
    [course] = ask("course", [[write_record(Record(ruleset, 8, tuple(deals))), []]])
    assert course[-1] == described(match, "pass")


def test_every_recorded_case_gets_its_verdict():
    for case, found in zip(CASES, ask("verify", [case["record"] for case in CASES]), strict=True):
        for key, expected in case["expect"].items():
            tidy = sorted if key == "legal" else as_json
            if key not in ("deal", "move"):
                assert tidy(found[key]) == tidy(expected), case["name"]


def test_a_recorded_case_is_sound_up_to_its_illegal_move_and_no_further():
    def cut(case, more):
        *earlier, last = case["record"]["deals"][: case["expect"]["deal"]]
        moves = last["moves"][: case["expect"]["move"] + more]
        return case["record"] | {"deals": [*earlier, last | {"moves": moves}]}

    faulty = [case for case in CASES if case["expect"].get("move")]
    for more, valid in [(-1, True), (0, False)]:
        verdicts = ask("verify", [cut(case, more) for case in faulty])
        assert {verdict["valid"] for verdict in verdicts} == {valid}


def test_the_same_moves_are_refused_in_every_recorded_position():
    records = [case["record"] for case in CASES if case["expect"]["valid"]]
    matches = [replay(read_record(record)) for record in records]
    expected = [[refuses(match, move) for move in EVERY_MOVE] for match in matches]
    assert ask("refusals", [[record, EVERY_MOVE] for record in records]) == expected


@every_shape
def test_a_record_is_written_back_as_it_was_even_if_unfinished(ruleset):
    records = [seeded_match(ruleset, number)[0] for number in range(6)]
    for record, moves in zip(records, (0, 1, 5, 20, 56), strict=False):
        del record["deals"][-1]["moves"][moves:]
    del records[1]["shuffle"]
    assert ask("rewrite", records, [ruleset]) == records


@every_game
def test_a_record_is_written_back_with_its_options_in_the_oldest_format_that_holds_them(ruleset):
    records = [under_house_rules(ruleset, number)[0] for number in range(20)]
    assert ask("rewrite", records) == records


def test_a_wrong_option_or_kitty_is_refused():
    record, _ = seeded_match(GOMMELI, 1, length=1)
    deal = record["deals"][0]
    wrong = [{"constructor": 1}, {"min_bid": None}, {"blind_bury": 0}, {"deals": 33}]
    damaged = [
        record | {"format": 1},
        *(record | {"options": options} for options in ("text", [None], 7)),
        *(record | {"options": record["options"] | options} for options in wrong),
        *(record | {"deals": [deal | {"kitty": kitty}]} for kitty in (None, "", deal["hands"][0])),
    ]
    verdicts = [verdict["valid"] for verdict in ask("verify", [record, *damaged])]
    assert verdicts == [True] + [False] * len(damaged)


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


def test_a_record_of_three_hands_needs_three_whole_hands_of_different_cards():
    record, _ = seeded_match(THREE, 1)
    del record["shuffle"]
    first, second, third = record["deals"][0]["hands"]
    dealt = [
        [first, second, third],
        [first, second],
        [first, second, second],
        [first, second, third.replace("A", "").replace("K", "")],
        [first, second, re.sub(r"\w", "X", third, count=1)],
    ]
    records = [record | {"deals": [{"dealer": 0, "hands": each, "moves": []}]} for each in dealt]
    verdicts = [verdict["valid"] for verdict in ask("verify", records, [THREE])]
    assert verdicts == [True, False, False, False, False]


@pytest.mark.parametrize("ruleset", [CLASSIC, THREE], ids=["four", "three"])
def test_shuffles_are_the_same_for_text_of_any_length_and_script(ruleset):
    rng = random.Random(1)
    seeds = ["a" * size for size in range(200)] + ["بَتَك", "İhaleli 🂡" * 40]
    drawn = [(seed, f"{rng.randbytes(16).hex()},,,", rng.randint(1, 40)) for seed in seeds]
    answers = ask("shuffle", [[ruleset.key, *each] for each in drawn], [ruleset])
    for (seed, salt, number), found in zip(drawn, answers, strict=True):
        deal = Seeded(seed, salt).deal(ruleset, number)
        assert found == as_json([commitment_to(seed), {"dealer": deal.dealer, "hands": deal.hands}])


def assert_same_perspective(match, seat, view):
    fields = {re.sub("([A-Z])", r"_\1", name).lower(): value for name, value in view.items()}
    wanted = perspective(match, seat)
    fields |= {
        "winner": next(iter(view["winners"]), None),
        "trick": list(view["trick"].values()),
        **{
            name: [list(each.values()) for each in view[name]]
            for name in ("results", "calls", "tricks")
        },
    }
    for name in {*wanted._fields, "winners", "places"} - {"ruleset"}:
        assert fields[name] == as_json(getattr(wanted, name)), name
    deal, seen = match.deal, {*wanted.hand, *wanted.open_hand, *wanted.kitty, *wanted.buried}
    hidden = set().union(*deal.hands, deal.kitty, deal.buried) - seen
    assert not hidden & set(re.findall(r'"(\w\w)"', json.dumps(view)))


@pytest.mark.parametrize(
    "rulesets",
    [
        *([ruleset] for ruleset in SHAPES),
        [GOMMELI.with_rules(blind_bury=False)],
        list(map(house_rules, range(20))),
    ],
    ids=[*(ruleset.key for ruleset in SHAPES), "kitty first", "house rules"],
)
def test_every_perspective_has_pythons_fields_and_no_hidden_card(rulesets):
    seated = [(*seeded_match(each, 3), seat) for each in rulesets for seat in range(each.seats)]
    answers = ask("views", [[record, seat] for record, _, seat in seated], rulesets)
    for (_, states, seat), views in zip(seated, answers, strict=True):
        for match, view in zip(states, views, strict=True):
            assert_same_perspective(match, seat, view)


def test_the_engine_stays_under_60_kb():
    files = (Path(batak_site.__file__).parent / "static/js/engine").iterdir()
    assert sum(path.stat().st_size for path in files) < 60_000
