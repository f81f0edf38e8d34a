"""The choices that a player made, each with only what they could see."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple, TypeAlias

from tables.perspective import Perspective, perspective
from tables.rules.deal import Deal
from tables.rules.match import Match
from tables.rules.notation import Move
from tables.rules.record import Record, RecordedDeal
from tables.rules.ruleset import Phase
from tables.rules.scoring import DealResult

# The seat that chose the move after a position. Only a table knows when a declarer was away.
WhoChose: TypeAlias = Callable[[Match], int | None]


class Decision(NamedTuple):
    # The move's place in its deal, counted from 1.
    number: int
    view: Perspective
    made: Move


def by_the_rules(match: Match) -> int | None:
    return match.deal.chooser


def decisions_in(
    record: Record,
    results: Sequence[DealResult],
    deal: int,
    seat: int,
    who_chose: WhoChose = by_the_rules,
) -> list[Decision]:
    """Of deal number `deal`, without moves that were forced, made for the player, or claimed."""
    recorded, found = record.deals[deal - 1], list[Decision]()
    dealt = Deal.start(record.ruleset, recorded.dealer, recorded.hands)
    match = Match(record.length, dealt, tuple(results[: deal - 1]))
    for number, move in enumerate(recorded.moves, 1):
        if number == recorded.claimed_from:
            break
        if who_chose(match) == seat and number not in recorded.automatic:
            view = perspective(match, seat)
            if view.phase is Phase.BURY:
                found += () if view.buried else _burials(match, recorded, seat)
            elif len(view.legal) > 1:
                found.append(Decision(number, view, move))
        match = match.apply(move)
    return found


def missed_in(
    record: Record, results: Sequence[DealResult], deal: int, seat: int, who_chose: WhoChose
) -> int:
    """How many of that deal's choices were made for the player."""
    recorded = record.deals[deal - 1]
    if not recorded.automatic:
        return 0
    attended = replace(record, deals=(*record.deals[: deal - 1], replace(recorded, automatic=())))
    choices = decisions_in(attended, results, deal, seat, who_chose)
    return sum(each.number in recorded.automatic for each in choices)


def _burials(match: Match, recorded: RecordedDeal, seat: int) -> Iterator[Decision]:
    """Their order means nothing, so each card is judged as the last, if the player chose all."""
    first = len(match.deal.moves) + 1
    cards = recorded.moves[first - 1 :][: match.ruleset.kitty_size]
    if set(recorded.automatic).isdisjoint(range(first, first + len(cards))):
        for number, card in enumerate(cards, first):
            deal = match.deal.apply_all(other for other in cards if other != card)
            yield Decision(
                number, perspective(Match(match.length, deal, match.results), seat), card
            )
