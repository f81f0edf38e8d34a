import json
import os
import subprocess
from random import Random

import pytest

from batak_site.commands import hint
from tables.bots import steady
from tables.bots.levels import LEVELS
from tables.perspective import perspective
from tables.rules.card_sources import Seeded
from tables.rules.cards import DECK
from tables.rules.match import Match
from tables.rules.record import Record, RecordedDeal, read_record, replay, write_record
from tables.rules.ruleset import CLASSIC, GOMMELI, IHALELI, RULESETS
from tests.harness.server import BATAK


def position(ruleset, seed, moves):
    """A record of one deal after this many of steady's moves."""
    hands = Seeded(str(seed), "").deal(ruleset, 1).hands
    match = Match.start(ruleset, ruleset.default_length, 0, hands)
    while len(match.deal.moves) < moves and match.deal.to_act is not None:
        match = match.apply(steady.choose(perspective(match, match.deal.to_act), Random(0)))
    return written(ruleset, hands, match.deal.moves)


def written(ruleset, hands, moves):
    return write_record(Record(ruleset, ruleset.default_length, (RecordedDeal(0, hands, moves),)))


def with_hidden_cards_swapped(data, rng):
    """Another valid record that looks the same from the seat to act."""
    record = read_record(data)
    (deal,), match = record.deals, replay(record)
    view = perspective(match, match.deal.to_act)
    seen = {*deal.moves, *view.hand, *view.open_hand, *view.kitty}
    hidden = [card for card in DECK if card not in seen]
    while True:
        first, second = rng.sample(hidden, 2)
        swap = {first: second, second: first}
        hands = tuple(tuple(swap.get(card, card) for card in hand) for hand in deal.hands)
        swapped = written(record.ruleset, hands, deal.moves)
        try:
            if list(map(set, hands)) != list(map(set, deal.hands)) and replay(read_record(swapped)):
                return swapped
        except ValueError:
            continue


@pytest.fixture
def run(tmp_path, capsys):
    def run(records, *options):
        path = tmp_path / "records.jsonl"
        path.write_text("\n".join(r if isinstance(r, str) else json.dumps(r) for r in records))
        code = hint.main([*options, str(path)])
        return code, [json.loads(line) for line in capsys.readouterr().out.splitlines()]

    return run


@pytest.mark.parametrize("level", LEVELS)
def test_a_program_plays_a_whole_match_through_a_pipe(level, tmp_path):
    environment = os.environ | {"BATAK_DATA_DIR": str(tmp_path / "data"), "BATAK_URL": "no url"}
    environment.pop("PYTHONUNBUFFERED", None)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([*BATAK, "hint", "--level", level, "-"], env=environment, **pipes) as bot:

        def ask(line):
            print(line, file=bot.stdin, flush=True)
            return json.loads(bot.stdout.readline())

        record = write_record(Record(IHALELI, 2, ()))
        while not record["deals"] or replay(read_record(record)).winner is None:
            dealer = len(record["deals"])
            record["deals"].append(
                position(IHALELI, dealer, 0)["deals"][0] | {"dealer": dealer % 4}
            )
            while move := ask(json.dumps(record))["move"]:
                record["deals"][-1]["moves"].append(move)
            assert "malformed JSON" in ask('{"format": 1, "variant"')["error"]
    assert len(replay(read_record(record)).results) >= 2
    assert bot.returncode == 1
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("level", LEVELS)
def test_neither_hidden_cards_nor_earlier_records_change_the_move(run, level):
    records = [position(game, at, at) for game in RULESETS.values() for at in range(0, 36, 4)]
    swapped = [with_hidden_cards_swapped(record, Random(0)) for record in records]
    code, answers = run(records, "--level", level)
    assert code == 0
    assert run(swapped[::-1], "--level", level)[1] == answers[::-1]
    for record, answer in zip(records, answers, strict=True):
        assert list(answer) == ["move"]
        assert answer["move"] in replay(read_record(record)).deal.legal()


def test_a_defenders_move_does_not_depend_on_which_cards_were_buried(run):
    def burying(seed, buried):
        """The same but for one buried card, with the first card led."""
        hands = Seeded(str(seed), "").deal(GOMMELI, 1).hands
        *spare, lead = hands[1]
        moves = ("8", "pass", "pass", "S", *spare[:3], spare[buried], lead)
        return written(GOMMELI, hands, moves)

    first, second = ([burying(seed, buried) for seed in range(40)] for buried in (3, 4))
    assert first != second
    for level in LEVELS:
        code, answers = run(first, "--level", level)
        assert (code, answers) == (0, run(second, "--level", level)[1])


def test_the_level_and_the_seed_are_heeded(run):
    records = [position(CLASSIC, seed, seed % 30) for seed in range(90)]
    easy = run(records, "--level", " Easy")
    assert run(records) == run(records, "--level", "steady") != easy
    assert run(records, "--level", "easy", "--seed", "other") != easy


def test_each_record_gets_one_line_even_when_it_has_no_move(run):
    opening, finished = position(CLASSIC, 0, 0), position(CLASSIC, 0, 99)
    illegal = opening | {"deals": [opening["deals"][0] | {"moves": ["3", "pass"]}]}
    assert run([finished]) == (0, [{"move": None}])
    code, (junk, fault, over, bid) = run(["junk", illegal, finished, opening])
    assert code == 1
    assert junk["move"] is fault["move"] is over["move"] is None
    assert fault["at"] == {"deal": 1, "move": 2}
    assert bid["move"].isdigit()


def test_an_unknown_level_or_file_is_named(capsys, tmp_path):
    with pytest.raises(SystemExit, match="2"):
        hint.main(["--level", "wizard", "-"])
    assert "expert" in capsys.readouterr().err
    assert hint.main([str(tmp_path / "absent.json")]) == 2
    assert "batak hint: cannot open" in capsys.readouterr().err
