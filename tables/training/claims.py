"""How often `steady` could claim the rest, and what certainty costs: `python -m` this module."""

import argparse
import time
from collections.abc import Iterator
from random import Random
from statistics import mean

from tables.bots import steady
from tables.certainty.claims import claim_budget, may_claim
from tables.certainty.search import Verdict, card_verdicts, is_sure, tricks_left
from tables.perspective import Perspective, perspective
from tables.rules.card_sources import Seeded
from tables.rules.match import Match
from tables.rules.ruleset import RULESETS, Phase, Ruleset


def turns(ruleset: Ruleset, seed: str) -> Iterator[Perspective]:
    """The view of whoever chooses each card of one deal."""
    match = Match(ruleset.default_length, Seeded(seed, "").deal(ruleset, 1))
    while (deal := match.deal).to_act is not None:
        if deal.phase is Phase.PLAY:
            yield perspective(match, deal.chooser)
        match = match.apply(steady.choose(perspective(match, deal.to_act), Random(seed)))


def report_claims(deals: list[list[Perspective]]) -> str:
    costs, longest, saved, unknown = [], [], [], 0
    for deal in deals:
        for number, view in enumerate(deal):
            if tricks_left(view) == 1:
                break
            began = time.process_time()
            verdict = is_sure(view, tricks_left(view), claim_budget(view))
            costs.append(time.process_time() - began)
            unknown += verdict is Verdict.UNKNOWN
            if verdict and may_claim(view):
                longest.append(tricks_left(view))
                saved.append(len(deal) - number)
                break
    return (
        f"a claim in {len(saved) / len(deals):.0%} of deals, saving {mean(saved or [0]):.1f} cards;"
        f" the longest of {max(longest, default=0)} tricks; {_costs(costs, unknown, 'turns')}"
    )


def report_endings(deals: list[list[Perspective]], tricks: int) -> str:
    """Every card's verdict for every `need`, at the lead to each ending of this length."""
    costs, unknown = [], 0
    for deal in deals:
        view = next(view for view in deal if tricks_left(view) == tricks)
        for need in range(1, tricks + 1):
            began = time.process_time()
            verdicts = card_verdicts(view, need)
            costs.append(time.process_time() - began)
            unknown += Verdict.UNKNOWN in verdicts.values()
    return f"endings of {tricks} tricks: {_costs(costs, unknown, 'questions')}"


def _costs(seconds: list[float], unknown: int, unit: str) -> str:
    return (
        f"unknown in {unknown} of {len(seconds)} {unit};"
        f" mean {mean(seconds) * 1000:.2f} ms, worst {max(seconds) * 1000:.1f} ms"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=1000)
    parser.add_argument("--endings", type=int, default=40)
    options = parser.parse_args()
    for name, ruleset in RULESETS.items():
        deals = [list(turns(ruleset, f"claims:{n}")) for n in range(max(options.deals, 1))]
        print(f"{name}: {report_claims(deals)}", flush=True)
        for tricks in (3, 4, 5) if options.endings > 0 else ():
            print(f"  {report_endings(deals[: options.endings], tricks)}", flush=True)


if __name__ == "__main__":
    main()
