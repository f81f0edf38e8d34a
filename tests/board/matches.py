"""Whole matches in memory."""

from random import Random

from tables.rules.record import Record, RecordedDeal
from tests.steps.states import dealt, expired, moved


def random_match(ruleset, seed=0):
    """Every version of a short match between people who mostly choose a low bid."""
    rng, tables = Random(seed), [dealt(ruleset, seed=seed, length=2)]
    while (table := tables[-1]).deadline is not None:
        legal = table.match.deal.legal()
        legal = legal[:2] if table.match.deal.phase == "bid" else legal
        tables.append(moved(table, rng.choice(legal)) if legal else expired(table))
    return tables


def record_of(tables):
    deals = [table.match.deal for table in tables]
    hands = [deal.hands for deal in deals if not deal.moves]
    recorded = tuple(
        RecordedDeal(deal.dealer, held, deal.moves)
        for held, deal in zip(hands, [deal for deal in deals if deal.result], strict=True)
    )
    return Record(tables[0].ruleset, tables[0].length, recorded, None)
