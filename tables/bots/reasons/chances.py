"""The chance that a bid is made: steady's view of the hand, corrected for the calls so far.

`python -m tables.training.chances` fits the weights, and measures how far to trust them.
"""

import json
import math
from functools import cache
from importlib.resources import files

from tables.bots.estimate import tricks_defending
from tables.bots.fitted import FITTED
from tables.bots.holdings import holdings_of
from tables.bots.learned.player import prospects
from tables.bots.steady import expected_tricks
from tables.perspective import Perspective
from tables.rules.bidding import highest_call

WEIGHTS_FILE = "chances.json"
# Where everyone bids, a lower bid than this hardly ever names the trump.
_LEAST_TO_DECLARE = 3
# The networks were not trained on bids far from a hand's worth, so their extremes mean little.
_LEAST_CHANCE = 0.002


def chance_of(view: Perspective, bid: int) -> float:
    """For the seat to bid. In an auction, it supposes that nobody bids higher."""
    terms = zip(_weights()[view.ruleset.key], traits_of(view, bid), strict=True)
    return 1 / (1 + math.exp(-sum(weight * trait for weight, trait in terms)))


def percent(chance: float) -> int:
    """In steps of 5, since it is no more exact than that. It is never 0 or 100."""
    stepped = 5 * round(20 * chance)
    return stepped if 0 < stepped < 100 else min(max(round(100 * chance), 1), 99)


def traits_of(view: Perspective, bid: int) -> list[float]:
    ruleset = view.ruleset
    if ruleset.bidding.auction:
        side = ruleset.side_of(view.seat or 0)
        calls = {(seat in side, call is None, seat) for seat, call in view.calls}
        kinds = [(ours, passed) for ours, passed, seat in calls if seat != view.seat]
        counts = [kinds.count((ours, passed)) for ours in (False, True) for passed in (False, True)]
        return [1, bid, expected_tricks(ruleset, view.hand), _log_odds(view, bid), *counts]
    if ruleset.has_declarer:
        return _where_the_highest_declares(view, bid)
    log_odds = _log_odds(view, bid)
    return [1, bid, log_odds, bid == 0, (bid == 0) * log_odds]


def _where_the_highest_declares(view: Perspective, bid: int) -> list[float]:
    ruleset, hand = view.ruleset, view.hand
    _, highest = highest_call(view.calls) or (None, 0)
    defending = tricks_defending(FITTED[ruleset.key].tricks, holdings_of(hand))
    common = [1, bid, math.log(bid), defending]
    on_top = [*common, expected_tricks(ruleset, hand), len(view.calls) == ruleset.seats - 1]
    below = [*common, math.log(defending + 1), (bid == 1) * sum(card[1] == "A" for card in hand)]
    may_declare = bid > highest and bid >= _LEAST_TO_DECLARE
    return [*(may_declare * each for each in on_top), *((not may_declare) * each for each in below)]


def _log_odds(view: Perspective, bid: int) -> float:
    earlier = () if view.ruleset.bidding.auction else tuple(bid or 0 for _, bid in view.calls)
    chance = float(prospects(view.ruleset, view.hand, earlier=earlier)[1][bid])
    chance = min(max(chance, _LEAST_CHANCE), 1 - _LEAST_CHANCE)
    return math.log(chance / (1 - chance))


@cache
def _weights() -> dict[str, list[float]]:
    return dict(json.loads(files(__package__).joinpath(WEIGHTS_FILE).read_bytes()))
