"""A fit of a few seconds must learn, as judged on deals that it has not seen."""

import subprocess
import sys
from random import Random

import numpy as np
import pytest

from tables.bots.count import Count
from tables.bots.estimate import best_trump, tricks_defending
from tables.bots.fitted import FITTED, read_fitted
from tables.bots.play import choose_card
from tables.rules.ruleset import CLASSIC, IHALELI
from tables.training import bids
from tables.training.tricks import play_deals


@pytest.fixture(scope="module")
def written(tmp_path_factory):
    out = tmp_path_factory.mktemp("fit") / "fitted.json"
    command = [sys.executable, "-m", "tables.training.fit", "--effort", "0.004", "--out", out]
    subprocess.run(command, check=True, capture_output=True)
    return read_fitted(out.read_text())


@pytest.fixture(scope="module", params=[CLASSIC, IHALELI], ids=["classic", "ihaleli"])
def ruleset(request):
    return request.param


@pytest.fixture(scope="module")
def deals(ruleset):
    shipped = FITTED[ruleset.key]
    return play_deals(ruleset.duties.strict, shipped.weights, shipped.tricks, 100, Random("new"))


def test_it_writes_its_own_finite_numbers_in_the_shipped_shape(written, ruleset):
    new, shipped = ([*f[ruleset.key].tricks, *f[ruleset.key][1:]] for f in (written, FITTED))
    for numbers, old in zip(new, shipped, strict=True):
        assert np.shape(numbers) == np.shape(old)
        assert np.isfinite(numbers).all()
        assert numbers != old


def tricks_as_declarer(ruleset, deals, weights):
    """On average, against the shipped bot."""
    taken = []
    for hands, trumps, _ in deals:
        for declarer, trump in enumerate(trumps):
            count = Count(ruleset.duties.strict, declarer, trump)
            while any(count.unplayed):
                hand = [a & b for a, b in zip(hands[count.to_act], count.unplayed, strict=True)]
                own = weights if count.to_act == declarer else FITTED[ruleset.key].weights
                count.play(*choose_card(count, hand, own))
            taken.append(count.taken[declarer])
    return np.mean(taken)


def test_its_card_play_goes_a_good_way_from_no_weights_to_the_shipped_ones(written, ruleset, deals):
    weights = written[ruleset.key].weights
    none = tricks_as_declarer(ruleset, deals, np.zeros_like(weights).tolist())
    shipped = np.mean([np.diag(deal.tricks) for deal in deals])
    assert tricks_as_declarer(ruleset, deals, weights) > none + (shipped - none) / 3 > none


def test_its_trick_table_explains_much_of_what_hands_take(written, ruleset, deals):
    table = written[ruleset.key].tricks
    hands = [hand for deal in deals for hand in deal.hands]
    declaring = np.ravel([np.diag(deal.tricks) for deal in deals])
    defending = (np.ravel([np.sum(deal.tricks, axis=0) for deal in deals]) - declaring) / 3
    for taken, expected in (
        (declaring, [best_trump(table, hand)[1] for hand in hands]),
        (defending, [tricks_defending(table, hand) for hand in hands]),
    ):
        assert np.mean((expected - taken) ** 2) < 0.6 * taken.var()


def wins(ruleset, deals, style, rivals):
    """The share of matches that `style` wins against three `rivals`."""
    boards = bids.boards_of(FITTED[ruleset.key].tricks, deals)
    styles = [style, rivals, rivals, rivals]
    ends = [bids.play_match(ruleset, styles, boards, first)[0] for first in range(len(boards))]
    return np.mean([totals[0] == max(totals) for totals in ends])


def test_its_bidding_holds_its_own_against_the_shipped_style(written, ruleset, deals):
    style, shipped = written[ruleset.key].style, FITTED[ruleset.key].style
    assert style != bids.FIRST_GUESS
    assert wins(ruleset, deals, style, shipped) > 0.6 * wins(ruleset, deals, shipped, shipped)


def test_a_timid_bidder_learns_to_dare(monkeypatch, ruleset, deals):
    """The usual first guess is too good for a few steps to show a gain."""
    shipped, timid = FITTED[ruleset.key], bids.FIRST_GUESS._replace(margin=1.5)
    monkeypatch.setattr(bids, "FIRST_GUESS", timid)
    learnt = bids.fit_style(ruleset, bids.boards_of(shipped.tricks, deals), 6, Random(0))
    assert shipped.style.margin < learnt.margin < timid.margin - 0.2
