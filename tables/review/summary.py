"""What a review may fairly say of a whole match."""

from typing import NamedTuple

from tables.review.findings import Findings
from tables.rules.match import Match

# Fewer say little about a player.
ENOUGH_DECISIONS = 15
PRAISED_ACCURACY = 85


class Summary(NamedTuple):
    few_decisions: bool
    praise: bool
    # In points: how far the player ended behind the leader, and what their decisions cost.
    behind: int
    mistakes_cost: int
    small_losses: int | None
    # In tricks: how much more the leader's hands were worth. Below zero, the player's were better.
    weaker_cards: int | None
    # Whether the player's decisions account for less than the whole gap.
    unexplained: bool

    @property
    def card_gap(self) -> int:
        return abs(self.weaker_cards or 0)


def summary_of(findings: Findings, match: Match, seat: int) -> Summary:
    totals, side_of = match.totals, match.ruleset.side_of
    leader = totals.index(max(totals)) if match.winner is None else match.winner
    behind, won = max(totals[leader] - totals[seat], 0), seat in match.winners
    cost = sum(max(round(each.cost), 1) for each in findings.mistakes)
    small = None if findings.small_losses is None else round(findings.small_losses)
    weaker = None
    if behind and findings.strengths:
        theirs, ours = (
            sum(findings.strengths[s] for s in side_of(each)) for each in (leader, seat)
        )
        weaker = round(theirs - ours)
    few = findings.decisions < ENOUGH_DECISIONS
    accurate = findings.accuracy is None or findings.accuracy >= PRAISED_ACCURACY
    return Summary(
        few_decisions=few,
        praise=won and accurate and not (few or findings.mistakes),
        behind=behind,
        mistakes_cost=cost,
        small_losses=small,
        weaker_cards=weaker,
        unexplained=behind > cost + (small or 0),
    )
