"""A whole match's review, in pieces of work short enough to share a process with live tables."""

from collections.abc import Awaitable, Callable, Sequence
from typing import Any, NamedTuple

from tables.review.accuracy import accuracy_of
from tables.review.decisions import WhoChose, by_the_rules, decisions_in, missed_in
from tables.review.judging import Mistake, Weighed, confirm, weigh
from tables.review.luck import Luck, luck_of, strengths_by_seat
from tables.review.outcomes import Outcome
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
    # The first release stored none of the rest. There is no accuracy without a decision.
    accuracy: int | None = None
    # The points lost by the decisions that were no clear mistake.
    small_losses: float | None = None
    # The choices that the clock or a stand-in made for the player.
    missed: int = 0
    # By seat: the tricks that its hands were worth, in all.
    strengths: Sequence[float] = ()

    def as_data(self) -> dict[str, Any]:
        """The outcomes stand apart, because an older process refuses a mistake with a new key."""
        mistakes = [mistake._asdict() for mistake in self.mistakes]
        outcomes = [[each._asdict() for each in mistake.pop("outcomes")] for mistake in mistakes]
        parts = {"mistakes": mistakes, "outcomes": outcomes, "luck": self.luck._asdict()}
        return self._asdict() | parts | {"strengths": list(self.strengths)}

    @classmethod
    def from_data(cls, data: dict[str, Any]) -> "Findings":
        outcomes = data.get("outcomes") or [()] * len(data["mistakes"])
        mistakes = tuple(
            Mistake(**mistake, outcomes=tuple(Outcome(**each) for each in pair))
            for mistake, pair in zip(data["mistakes"], outcomes, strict=True)
        )
        stored = cls(**{name: data[name] for name in cls._fields if name in data})
        luck, strengths = Luck(**data["luck"]), tuple(stored.strengths)
        return stored._replace(mistakes=mistakes, luck=luck, strengths=strengths)


async def review(
    record: Record,
    results: Sequence[DealResult],
    seat: int,
    run: Callable[..., Awaitable[Any]],
    report: Callable[[int], Awaitable[None]],
    who_chose: WhoChose = by_the_rules,
) -> Findings:
    """`run(function, *arguments)` does each piece of work, and `report` hears the percentage."""
    deals, missed = range(1, len(record.deals) + 1)[-MOST_DEALS:], 0
    weighed: list[Weighed] = []
    for done, deal in enumerate(deals, 1):
        decisions = decisions_in(record, results, deal, seat, who_chose)
        missed += missed_in(record, results, deal, seat, who_chose)
        for at in range(0, len(decisions), SCREENED_TOGETHER):
            weighed += await run(weigh, decisions[at : at + SCREENED_TOGETHER])
        await report(SCREENING * done // len(deals))

    suspects = [each.suspect for each in weighed if each.suspect]
    suspects = sorted(suspects, key=lambda suspect: -suspect.cost)[:MOST_CONFIRMED]
    mistakes: list[Mistake] = []
    # A deal's buried cards are one choice, so only the worst of them is faulted.
    badly_buried: set[int] = set()
    faulted = []
    for done, suspect in enumerate(suspects, 1):
        view = suspect.decision.view
        burial = {view.deal_number} if view.phase is Phase.BURY else set()
        if not burial & badly_buried and (mistake := await run(confirm, suspect)):
            mistakes.append(mistake)
            faulted.append(suspect)
            badly_buried |= burial
        await report(SCREENING + (99 - SCREENING) * done // len(suspects))
    mistakes.sort(key=lambda mistake: -mistake.cost)

    dealt = [record.deals[deal - 1].hands for deal in deals]
    accuracy = accuracy_of([each.shortfall for each in weighed]) if weighed else None
    small_losses = sum(each.points_lost for each in weighed if each.suspect not in faulted)
    return Findings(
        first_deal=deals[0],
        decisions=len(weighed),
        mistakes=tuple(mistakes),
        luck=await run(luck_of, record.ruleset.key, [hands[seat] for hands in dealt]),
        accuracy=min(accuracy, 99) if accuracy and mistakes else accuracy,
        small_losses=round(max(small_losses, 0), 1),
        missed=missed,
        strengths=await run(strengths_by_seat, record.ruleset.key, dealt),
    )
