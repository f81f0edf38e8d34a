"""How well steady estimates a hand: `python -m tables.training.measure`."""

from random import Random
from statistics import fmean

from tables.bots import steady
from tables.rules.match import Match
from tables.rules.ruleset import RULESETS, Ruleset
from tables.rules.scoring import side_tricks
from tables.rules.shuffle import deal_hands
from tables.training.arena import play_deal


def estimate_errors(ruleset: Ruleset, seed: str, deals: int) -> list[float]:
    """The tricks that each declaring side, or else seat 0, took, less those that it expected."""
    errors = []
    for number in range(deals):
        hands = deal_hands(seed, "", number, ruleset.seats, ruleset.hand_size)
        match = Match.start(ruleset, ruleset.default_length, number % ruleset.seats, hands)
        (result,) = play_deal(match, [steady.choose] * ruleset.seats, Random(seed)).results
        seat = result.declarer or 0
        expected = steady.expected_tricks(ruleset, hands[seat])
        errors.append(side_tricks(ruleset, result.tricks, seat) - expected)
    return errors


if __name__ == "__main__":
    for key, game in RULESETS.items():
        found = estimate_errors(game, "measure", 1000)
        print(f"{key}: off by {fmean(map(abs, found)):.2f} tricks, bias {fmean(found):+.2f}")
