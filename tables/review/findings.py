"""A whole match's review, in pieces of work short enough to share a process with live tables."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

from tables.review.decisions import WhoChose, by_the_rules, decisions_in
from tables.review.judging import Mistake, Suspect, confirm, screen
from tables.review.luck import Luck, luck_of
from tables.rules.record import Record
from tables.rules.ruleset import Phase
from tables.rules.scoring import DealResult

# Of a longer match, only the last deals are judged.
MOST_DEALS = 40
SCREENED_TOGETHER = 4
MOST_CONFIRMED, MOST_SHOWN = 12, 5
# The percentage of the work that is screening.
SCREENING = 55


class Findings(NamedTuple):
    first_deal: int
    decisions: int
    # The costliest first.
    mistakes: tuple[Mistake, ...]
    luck: Luck

    def as_data(self) -> dict[str, Any]:
        mistakes = [mistake._asdict() for mistake in self.mistakes]
        return self._asdict() | {"mistakes": mistakes, "luck": self.luck._asdict()}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Findings":
        mistakes = tuple(Mistake(**each) for each in data["mistakes"])
        return cls(data["first_deal"], data["decisions"], mistakes, Luck(**data["luck"]))


async def review(
    record: Record,
    results: Sequence[DealResult],
    seat: int,
    run: Callable[..., Awaitable[Any]],
    report: Callable[[int], Awaitable[None]],
    who_chose: WhoChose = by_the_rules,
) -> Findings:
    """`run(function, *arguments)` does each piece of work, and `report` hears the percentage."""
    deals, judged = range(1, len(record.deals) + 1)[-MOST_DEALS:], 0
    suspects: list[Suspect] = []
    for done, deal in enumerate(deals, 1):
        decisions = decisions_in(record, results, deal, seat, who_chose)
        judged += len(decisions)
        for at in range(0, len(decisions), SCREENED_TOGETHER):
            suspects += await run(screen, decisions[at : at + SCREENED_TOGETHER])
        await report(SCREENING * done // len(deals))

    suspects = sorted(suspects, key=lambda suspect: -suspect.cost)[:MOST_CONFIRMED]
    mistakes: list[Mistake] = []
    # A deal's buried cards are one choice, so only the worst of them is faulted.
    badly_buried: set[int] = set()
    for done, suspect in enumerate(suspects, 1):
        view = suspect.decision.view
        burial = {view.deal_number} if view.phase is Phase.BURY else set()
        if not burial & badly_buried and (mistake := await run(confirm, suspect)):
            mistakes.append(mistake)
            badly_buried |= burial
        await report(SCREENING + (99 - SCREENING) * done // len(suspects))
    mistakes.sort(key=lambda mistake: -mistake.cost)

    hands = [record.deals[deal - 1].hands[seat] for deal in deals]
    luck = await run(luck_of, record.ruleset.key, hands)
    return Findings(deals[0], judged, tuple(mistakes[:MOST_SHOWN]), luck)
