import json
from collections import Counter
from random import Random

import pytest

from batak_site.commands.verify import main
from tables.rules.record import InvalidRecordError, read_record, replay, write_record
from tables.rules.ruleset import CLASSIC, GOMMELI, IHALELI
from tests.harness.fuzzing import ROUNDS, with_wrong_bytes, with_wrong_values
from tests.rules.positions import recorded

PLAYERS = [{"name": "Işık"}, {"name": "نور", "bot": False}, {"bot": True}, "Nur"]


def samples():
    for ruleset in (CLASSIC, IHALELI, GOMMELI.with_rules(blind_bury=False, defenders_need=2)):
        record = write_record(recorded(ruleset, 2, seed=0)[0]) | {"players": PLAYERS}
        record["deals"] = record["deals"][:2]
        record["deals"][0]["automatic"] = [1, 5]
        yield record
        # Without a seed to contradict it, damage gets as far as the rules.
        yield {key: value for key, value in record.items() if key != "shuffle"}


SAMPLES = list(samples())


def test_any_data_is_refused_or_read_as_a_record_that_reads_the_same_again():
    rng, valid = Random(0), Counter()
    for _ in range(1000 * ROUNDS):
        text = with_wrong_values(rng.choice(SAMPLES), rng)
        try:
            data = json.loads(text)
        except (ValueError, RecursionError):
            continue
        try:
            record = read_record(data)
            replay(record)
        except InvalidRecordError as error:
            cause = str(error)
        else:
            cause = None
            assert read_record(write_record(record)) == record, text
        assert cause is None or 0 < len(cause) < 300, text
        valid[cause is None] += 1
    assert min(valid[True], valid[False]) > 50


@pytest.mark.parametrize("options", [[], ["--json"]], ids=["sheet", "json"])
def test_any_file_gets_a_verdict_in_printable_words(tmp_path, capsys, options):
    rng, path, codes = Random(len(options)), tmp_path / "match.json", set()
    for _ in range(250 * ROUNDS):
        record = rng.choice(SAMPLES)
        if rng.random() < 0.6:
            content = with_wrong_values(record, rng).encode()
        else:
            text = json.dumps(record, indent=rng.choice((None, 1)), ensure_ascii=False) + "\n"
            encoding = rng.choice(("utf-8", "utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"))
            content = with_wrong_bytes((text * rng.randint(1, 2)).encode(encoding), rng)
        path.write_bytes(content)
        codes.add(code := main([str(path), *options]))
        output = capsys.readouterr()
        assert output.out.strip(), content
        assert output.out.replace("\n", "").isprintable(), content
        assert not output.err, content
        if options:
            verdicts = [json.loads(line)["valid"] for line in output.out.splitlines()]
            assert code == (not all(verdicts)), content
    assert codes == {0, 1}


def test_a_damaged_line_spoils_none_of_its_neighbours(tmp_path, capsys):
    rng, path = Random(0), tmp_path / "matches.jsonl"
    good = json.dumps(SAMPLES[-1]).encode()
    for _ in range(60 * ROUNDS):
        bad = with_wrong_bytes(good, rng).replace(b"\n", b"").replace(b"\r", b"")
        path.write_bytes(b"\n".join([good, bad, good]))
        main([str(path), "--json"])
        first, *between, last = map(json.loads, capsys.readouterr().out.splitlines())
        assert first["valid"], bad
        assert last == first, bad
        assert len(between) <= 1, bad
