"""How well the trick table estimates a hand: `python -m tables.training.measure`."""

from random import Random
from statistics import fmean

from tables.bots import steady
from tables.bots.estimate import best_trump
from tables.bots.fitted import FITTED
from tables.bots.holdings import holdings_of
from tables.rules.cards import SEATS
from tables.rules.match import Match
from tables.rules.ruleset import RULESETS, Ruleset
from tables.rules.shuffle import deal_hands
from tables.training.arena import play_deal


def estimate_errors(ruleset: Ruleset, seed: str, deals: int) -> list[float]:
    """The tricks that each declarer took, less those that it expected."""
    errors = []
    for number in range(deals):
        hands = deal_hands(seed, "", number)
        match = Match.start(ruleset, ruleset.default_length, number % SEATS, hands)
        (result,) = play_deal(match, [steady.choose] * SEATS, Random(seed)).results
        assert result.declarer is not None
        expected = best_trump(FITTED[ruleset.key].tricks, holdings_of(hands[result.declarer]))[1]
        errors.append(result.tricks[result.declarer] - expected)
    return errors


if __name__ == "__main__":
    for key, game in RULESETS.items():
        found = estimate_errors(game, "measure", 1000)
        print(f"{key}: off by {fmean(map(abs, found)):.2f} tricks, bias {fmean(found):+.2f}")
