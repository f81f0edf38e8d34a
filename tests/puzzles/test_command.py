import gzip
import json
import subprocess

import pytest

from batak_site.cli import main
from tables.puzzles.shipped import FILE
from tests.harness.server import BATAK, site_environment


def run(tmp_path, *arguments, text=None):
    environment = site_environment(tmp_path / "data")
    command = [*BATAK, *arguments]
    return subprocess.run(command, input=text, capture_output=True, text=True, env=environment)


@pytest.mark.slow
def test_the_documented_seed_gives_the_shipped_puzzles_from_any_number_of_processes(tmp_path):
    with gzip.open(FILE, "rt") as file:
        expected = [next(file) for _ in range(5)]
    for jobs in ("1", "2"):
        made = run(tmp_path, "puzzles", "--count", "5", "--seed", "batak", "--jobs", jobs)
        assert (made.returncode, made.stdout) == (0, "".join(expected))
        assert "5/5" in made.stderr
    records = "\n".join(json.dumps(json.loads(line)["record"]) for line in expected)
    assert run(tmp_path, "verify", "-", text=records).returncode == 0
    assert not (tmp_path / "data").exists()


def test_another_seed_gives_another_puzzle(capsys):
    assert main(["puzzles", "--count", " ١", "--seed", "بذرة"]) == 0
    [line] = capsys.readouterr().out.splitlines()
    assert {"record", "need", "answers"} < set(json.loads(line))
    assert json.loads(line)["id"].encode() not in gzip.decompress(FILE.read_bytes())


@pytest.mark.parametrize("count", ["-1", "many", "1.5"])
def test_a_bad_count_is_named(capsys, count):
    with pytest.raises(SystemExit, match="2"):
        main(["puzzles", "--count", count])
    assert f"--count: must be a whole number, not '{count}'" in capsys.readouterr().err
