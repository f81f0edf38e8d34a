"""Seeded house rules, for property tests."""

from tables.rules.house_rules import choices, with_options


def random_rules(game, rng):
    """A ruleset and a length. The match is of a few deals, or to a target that is soon reached."""
    options = {name: rng.choice(values) for name, values in choices(game).items()}
    length = {"deals": rng.randint(1, 3)} if rng.random() < 0.7 else {"target": rng.randint(1, 9)}
    return with_options(game, options | length)
