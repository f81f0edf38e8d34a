import subprocess
import sys
from random import Random

import pytest

from tables.bots.count import Count
from tables.bots.estimate import best_trump, tricks_defending
from tables.bots.fitted import FITTED, read_fitted
from tables.bots.holdings import holdings_of
from tables.rules.notation import read_hand
from tables.training.selfplay import play_out, random_hands


@pytest.fixture(scope="module")
def refitted(tmp_path_factory):
    out = tmp_path_factory.mktemp("fit") / "fitted.json"
    command = [sys.executable, "-m", "tables.training.fit", "--effort", "0.002", "--out", out]
    subprocess.run(command, check=True, capture_output=True)
    return read_fitted(out.read_text())


@pytest.mark.parametrize("game", FITTED)
def test_a_tiny_refit_writes_numbers_that_the_bot_can_use(refitted, game):
    table, _, weights = refitted[game]
    strong, weak = (holdings_of(read_hand(h)) for h in ("AKQJ92.AK3.A2.32", "8532.743.962.J54"))
    assert best_trump(table, strong)[1] > best_trump(table, weak)[1] + 1
    assert tricks_defending(table, strong) > tricks_defending(table, weak)
    assert weights != FITTED[game].weights
    assert sum(play_out(Count(game == "ihaleli", 0, 0), random_hands(Random(0)), weights)) == 13
