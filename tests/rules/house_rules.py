"""Seeded house rules, for property tests."""

from tables.rules.house_rules import choices, with_options


def random_rules(game, rng, *, targets=True):
    """A ruleset and a short length. Random moves may never reach a target, as every total sinks."""
    options = {name: rng.choice(values) for name, values in choices(game).items()}
    by_deals = rng.random() < 0.7 or not targets
    length = {"deals": rng.randint(1, 3)} if by_deals else {"target": rng.randint(1, 9)}
    return with_options(game, options | length)
