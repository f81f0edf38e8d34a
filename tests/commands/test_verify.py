import io
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from batak_site.commands.record_files import LARGEST_RECORD, read_documents
from batak_site.commands.verify import main
from tables.rules.record import write_record
from tables.rules.ruleset import IHALELI
from tests.rules.positions import CASES, recorded

ROOT = Path(__file__).parents[2]
RECORD = write_record(recorded(IHALELI, 2, seed=0)[0])
LINE = json.dumps(RECORD)
PRETTY = json.dumps(RECORD, indent=2)
PROGRAM = "import sys; from batak_site.commands.verify import main; sys.exit(main(sys.argv[1:]))"


@pytest.fixture
def run(tmp_path, capsys, monkeypatch):
    """Verify a file with this content, and give the exit code and the output."""
    monkeypatch.chdir(tmp_path)

    def run(content, *arguments):
        Path("match.json").write_bytes(content.encode() if isinstance(content, str) else content)
        return main(["match.json", *arguments]), capsys.readouterr()

    return run


@pytest.fixture
def verify(run):
    def verify(content):
        code, output = run(content, "--json")
        answers = [json.loads(line) for line in output.out.splitlines()]
        assert code == (0 if all(answer["valid"] for answer in answers) else 1)
        return answers

    return verify


def start(*arguments, **environment):
    return subprocess.Popen(
        [sys.executable, "-c", PROGRAM, *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env=os.environ | environment,
    )


def with_note(json_text):
    return f'{{"note": {json_text}, {LINE[1:]}'


def padded(size):
    return with_note(json.dumps("x" * (size - len(with_note('""')))))


def test_every_case_gets_its_answer_in_order(verify):
    answers = verify("\n".join(json.dumps(case["record"]) for case in CASES))
    assert len(answers) == len(CASES) > 100
    for case, answer in zip(CASES, answers, strict=True):
        for key, expected in case["expect"].items():
            tidy = sorted if key == "legal" else lambda value: value
            assert tidy(answer[key]) == tidy(expected), case["name"]


@pytest.mark.parametrize("text", [LINE, PRETTY, f"{LINE}\n{LINE}"], ids=["line", "pretty", "lines"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("end", ["\r\n", "\r", "\n \n\n"])
def test_encodings_line_ends_and_blank_lines_change_nothing(verify, text, encoding, end):
    saved = f"\n{text}\n".replace("\n", end).encode(encoding)
    assert verify(saved) == verify(LINE) * text.count('"variant"')


SPELLINGS = {
    "lower case": LINE.lower(),
    "10 for T": LINE.replace("T", "10"),
    "numeric bids": re.sub(r'"(\d\d?)"', r"\1", LINE),
    "numbers in quotes": re.sub(r": (\d+)", r': "\1"', LINE),
    "no indent": json.dumps(RECORD, indent=0),
    "a deal to a line": LINE.replace('{"dealer"', '\n{"dealer"')[:-2] + "\n]}",
    "a huge number in a note": with_note("9" * 5000),
    "a line separator in a note": with_note('"a\u2028b\x85c"'),
    "a name in a legacy encoding": with_note('"Ayşe"').encode("cp1254"),
    "exactly the limit": padded(LARGEST_RECORD) + "\r\n",
}


@pytest.mark.parametrize("name", SPELLINGS)
def test_other_spellings_give_the_same_result(verify, name):
    assert SPELLINGS[name] != LINE
    assert verify(SPELLINGS[name]) == verify(LINE)


BAD_LINES = {
    "prose": ("hello", "malformed JSON"),
    "cut in a string": (LINE[:20], "Unterminated string"),
    "cut after a comma": ('{"format": 1,', "ends too soon"),
    "cut where a record would fit": ('{"format": 1, "deals": [', "ends too soon"),
    "not an object": ("[1]", "must be a JSON object"),
    "deep": ("[" * 200_000, "nested too deeply"),
    "a huge format": ('{"format": ' + "9" * 5000 + "}", '"format" must be 1'),
    "too large": (padded(LARGEST_RECORD + 1), "1 MB"),
    "too large in bytes": (with_note(f'"{"ب" * 600_000}"'), "1 MB"),
    "far too large": (padded(3 * LARGEST_RECORD), "1 MB"),
}


@pytest.mark.parametrize("name", BAD_LINES)
@pytest.mark.parametrize("pattern", ["x", "x..", ".x.", "..x", "xx."])
def test_a_bad_line_spoils_only_itself(verify, name, pattern):
    bad, cause = BAD_LINES[name]
    answers = verify("".join(f"{bad if mark == 'x' else LINE}\n" for mark in pattern))
    assert "".join("." if answer["valid"] else "x" for answer in answers) == pattern
    assert cause in answers[pattern.index("x")]["error"]


BAD_FILES = {
    "empty": ("", "empty"),
    "blank": ("\ufeff \n\n", "empty"),
    "binary": (b"\x89PNG\x00\xff", "malformed JSON"),
    "cut short": (PRETTY[:-1], "ends too soon"),
    "a lost comma": ("\n" + PRETTY.replace('"ihaleli",', '"ihaleli"'), "line 5, column 3"),
    "a broken first line": ("{oops" + PRETTY[1:], "line 1, column 2"),
    "many lines": (json.dumps({"note": ["x" * 99] * 20_000, **RECORD}, indent=1), "1 MB"),
    "one long line": (json.dumps({"note": "x" * 2_000_000, **RECORD}, indent=1), "1 MB"),
}


@pytest.mark.parametrize("name", BAD_FILES)
def test_a_bad_file_gets_one_answer_with_its_cause(verify, name):
    content, cause = BAD_FILES[name]
    [answer] = verify(content)
    assert answer.keys() == {"valid", "error"}
    assert cause in answer["error"]


def test_the_limit_is_for_a_record_and_not_for_the_file(verify):
    assert verify(f"{padded(400_000)}\n" * 4) == verify(LINE) * 4


@pytest.mark.parametrize("piece", [b"1,", b"1" * 98 + b",\n"], ids=["one line", "many lines"])
def test_an_oversized_record_is_refused_before_the_rest_is_read(piece):
    source = io.BytesIO(b"[" + piece * (5 * LARGEST_RECORD // len(piece)))
    documents = read_documents(io.BufferedReader(source))
    assert "1 MB" in next(documents).error
    assert source.tell() < 1.1 * LARGEST_RECORD


@pytest.mark.parametrize("name", ["missing.json", "."])
def test_a_file_that_cannot_be_opened_does_not_stop_the_others(run, name):
    code, output = run(f"{LINE}\nnonsense", "--json", name, "match.json")
    assert code == 2
    assert len(output.out.splitlines()) == 4
    assert output.err.startswith(f"batak verify: cannot open {name}: ")


def test_the_sheet_places_a_fault(run):
    case = next(case for case in CASES if case["expect"].get("move") == 8)
    _, output = run("\n" + json.dumps(case["record"]))
    assert output.out.startswith("match.json:2: invalid, deal 1, move 8: H7 by seat 1 is illegal")


@pytest.mark.parametrize(
    ("name", "line"),
    [
        ("esli: 13 bid and made wins at once", r"^Seats [01] and [23] win\.$"),
        ("kozmaca: a nil made", r"^   1         -         -      S .*\+50 \(0\)"),
        ('gommeli {"target": 21}', r"^gommeli, target 21, shuffle"),
        ('ihaleli {"break_trump": false}: the first lead', r"^ihaleli, deals 8, break_trump false"),
    ],
)
def test_the_sheet_shows_sides_and_house_rules(run, name, line):
    [case] = [case for case in CASES if case["name"] == name]
    assert re.search(line, run(json.dumps(case["record"]))[1].out, re.MULTILINE)


def test_a_name_cannot_drive_the_terminal_or_forge_a_line(run):
    players = [{"name": "a\x1b[2J\nb\u202e\ud800"}, 7, {"name": None}, {"name": "Ece", "bot": True}]
    code, output = run(json.dumps({**RECORD, "players": players}))
    assert code == 0
    assert "Seat 0: a\\x1b[2J\\nb\\u202e\\ud800\nSeat 3 (bot): Ece\n" in output.out


def test_an_ascii_terminal_gets_escapes():
    record = json.dumps({**RECORD, "players": [{"name": "Ayşe"}]}).encode()
    with start("-", PYTHONIOENCODING="ascii") as process:
        out, err = process.communicate(record)
    assert (process.returncode, err) == (0, b"")
    assert b"Seat 0: Ay\\u015fe" in out


def test_each_line_from_a_pipe_is_answered_before_the_next_arrives():
    with start("--json", "-") as process:
        for line, valid in (("junk", False), (LINE, True), ('{"format":', False), (LINE, True)):
            process.stdin.write(f"{line}\n".encode())
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["valid"] is valid
    assert process.returncode == 1


def test_a_closed_pipe_ends_it_quietly():
    with start("-") as process:
        process.stdout.close()
        process.stdin.write(LINE.encode())
        process.stdin.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


def test_it_does_not_load_django():
    check = "import sys, batak_site.commands.verify; sys.exit('django' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", check]).returncode == 0


def test_the_example_in_the_manual_prints_what_the_manual_shows(run):
    manual = (ROOT / "docs" / "record.md").read_text(encoding="utf-8")
    [record] = re.findall(r"```json\n(.*?)```", manual, re.DOTALL)
    sessions = re.findall(r"```console\n\$ batak verify match.json(.*?)\n(.*?)```", manual, re.S)
    assert len(sessions) == 2
    for arguments, shown in sessions:
        assert run(record, *arguments.split())[1].out.strip() == shown.strip()
