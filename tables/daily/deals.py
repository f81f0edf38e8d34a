"""What everyone plays on one day, and how a bot plays it. Pure, so workers can load it."""

from random import Random

from tables.bots.levels import LEVELS
from tables.kinds import POLICIES, Kind
from tables.perspective import perspective
from tables.rules.card_sources import Seeded
from tables.rules.house_rules import ending_by
from tables.rules.match import Match
from tables.rules.ruleset import RULESETS, Ruleset
from tables.rules.shuffle import salt_from

DEALS = 3
SEAT = 0
OPPONENTS = "steady"
# The bots beside whose scores a player's stand.
BENCHMARKS = ("steady", "expert")


def ruleset_for(variant: str) -> Ruleset:
    """The usual rules, but nothing makes the match shorter or longer."""
    game = ending_by(RULESETS[variant], "deals").with_rules(slam_wins=False)
    return POLICIES[Kind.DAILY].applied_to(game)


def cards_for(variant: str, seed: str) -> Seeded:
    """Every seat's nonce is empty."""
    return Seeded(seed, salt_from([""] * RULESETS[variant].seats))


def first_position(variant: str, seed: str) -> Match:
    return Match(DEALS, cards_for(variant, seed).deal(ruleset_for(variant), 1))


def play_on(match: Match, seed: str, level: str) -> Match:
    """The match after the next move of a bot of `level` in the player's seat, or at its end.

    One search at most, so that a worker is never long away from the moves of live tables.
    """
    if match.deal.result:
        cards = cards_for(match.ruleset.key, seed)
        match = match.next_deal(cards.deal(match.ruleset, match.deal_number + 1).hands)
    while (seat := match.deal.to_act) is not None:
        choose = LEVELS[level if seat == SEAT else OPPONENTS]
        draws = Random(f"{match.deal_number}:{len(match.deal.moves)}")
        match = match.apply(choose(perspective(match, seat), draws))
        if seat == SEAT:
            break
    return match


def scores_in(match: Match) -> list[int]:
    return [result.scores[SEAT] for result in match.results]
