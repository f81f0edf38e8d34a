"""The choices that a player made, each with only what they could see."""

from collections.abc import Sequence
from typing import NamedTuple

from tables.perspective import Perspective, perspective
from tables.rules.deal import Deal
from tables.rules.match import Match
from tables.rules.notation import Move
from tables.rules.record import Record
from tables.rules.scoring import DealResult


class Decision(NamedTuple):
    # The move's place in its deal, counted from 1.
    number: int
    view: Perspective
    made: Move


def decisions_in(
    record: Record, results: Sequence[DealResult], deal: int, seat: int
) -> list[Decision]:
    """Of deal number `deal`, without moves that were forced, made for the player, or claimed."""
    recorded, found = record.deals[deal - 1], []
    dealt = Deal.start(record.ruleset, recorded.dealer, recorded.hands)
    match = Match(record.length, dealt, tuple(results[: deal - 1]))
    for number, move in enumerate(recorded.moves, 1):
        if number == recorded.claimed_from:
            break
        if match.deal.to_act == seat and number not in recorded.automatic:
            view = perspective(match, seat)
            if len(view.legal) > 1:
                found.append(Decision(number, view, move))
        match = match.apply(move)
    return found
