"""Rate simulated players of known strength: `python -m tables.ratings.simulation`."""

import argparse
import math
from collections.abc import Callable, Sequence
from functools import partial
from random import Random
from statistics import fmean, pstdev
from typing import NamedTuple

from tables.bots import steady
from tables.bots.levels import DEFAULT_LEVEL
from tables.perspective import perspective
from tables.ratings.results import skills_after
from tables.ratings.skill import Skill, bot_skill
from tables.rules.card_sources import Seeded
from tables.rules.match import Match, places_of
from tables.rules.ruleset import CLASSIC, RULESETS, Ruleset
from tables.training.arena import random_cards


class World(NamedTuple):
    """What decides a match between players of given strengths."""

    places: Callable[[Sequence[float], Random], tuple[int, ...]]
    # Weakest first.
    strengths: tuple[float, ...]
    bot_strength: float
    bot: Skill
    ruleset: Ruleset = CLASSIC


def ideal_world(ruleset: Ruleset = CLASSIC) -> World:
    """A strength is a true rating, so the right answer is known to the point."""
    bot = bot_skill(DEFAULT_LEVEL, ruleset.key)
    return World(
        partial(_drawn_places, ruleset), (1200, 1350, 1500, 1650, 1800), bot.mu, bot, ruleset
    )


def card_world(ruleset: Ruleset) -> World:
    """Whole matches. A strength is the share of cards played as steady would, not at random."""
    bot = bot_skill(DEFAULT_LEVEL, ruleset.key)
    return World(partial(_played_places, ruleset), (0.1, 0.4, 0.7, 1), 1, bot, ruleset)


def league(world: World, matches: int, rng: Random) -> list[Skill]:
    """Each strength's skill after these matches, with a bot or more at each table."""
    skills = [Skill()] * len(world.strengths)
    for _ in range(matches):
        people = rng.sample(range(len(skills)), rng.randint(1, world.ruleset.seats - 1))
        after = _meet(world, [(world.strengths[each], skills[each]) for each in people], rng)
        for person, skill in zip(people, after, strict=True):
            skills[person] = skill
    return skills


def against_bots(world: World, strength: float, matches: int, rng: Random) -> list[Skill]:
    """A newcomer's skill after each match with only bots."""
    skill, path = Skill(), []
    for _ in range(matches):
        [skill] = _meet(world, [(strength, skill)], rng)
        path.append(skill)
    return path


def _meet(world: World, people: list[tuple[float, Skill]], rng: Random) -> tuple[Skill, ...]:
    seats = people + [(world.bot_strength, world.bot)] * (world.ruleset.seats - len(people))
    places = world.places([strength for strength, _ in seats], rng)
    return skills_after(world.ruleset, [skill for _, skill in seats], places)[: len(people)]


def _drawn_places(ruleset: Ruleset, strengths: Sequence[float], rng: Random) -> tuple[int, ...]:
    """Gumbel luck gives any two sides Elo's odds. Rounding to tens makes some ties."""
    luck = {side: -400 * math.log10(rng.expovariate(1)) for side in ruleset.sides}
    sides = map(ruleset.side_of, range(ruleset.seats))
    totals = [round((sum(strengths[seat] for seat in side) + luck[side]) / 10) for side in sides]
    return places_of(totals, ruleset.seats_per_side)


def _played_places(ruleset: Ruleset, strengths: Sequence[float], rng: Random) -> tuple[int, ...]:
    cards = Seeded(rng.randbytes(32).hex())
    first = cards.deal(ruleset, 1).hands
    match = Match.start(ruleset, ruleset.default_length, rng.randrange(ruleset.seats), first)
    while match.winner is None:
        if (seat := match.deal.to_act) is None:
            match = match.next_deal(cards.deal(ruleset, match.deal_number + 1).hands)
        else:
            choose = steady.choose if rng.random() < strengths[seat] else random_cards
            match = match.apply(choose(perspective(match, seat), rng))
    return match.places


def _describe(path: list[Skill]) -> str:
    ratings, count = [skill.mu for skill in path], len(path)
    quarters = [ratings[count * part // 4 : count * (part + 1) // 4] for part in range(4)]
    return (
        f"means by quarter {' '.join(f'{fmean(quarter):.0f}' for quarter in quarters)}, "
        f"spread {pstdev(ratings[count // 2 :]):.0f}, highest {max(ratings):.0f}, "
        f"provisional after {sum(skill.provisional for skill in path)} of them"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=RULESETS, help="play real cards, which takes minutes")
    parser.add_argument(
        "--seats-of", choices=RULESETS, default=CLASSIC.key, help="the sides, without --game"
    )
    parser.add_argument("--matches", type=int, default=2000)
    parser.add_argument("--seed", default="ratings")
    options = parser.parse_args()
    if options.matches < 4:
        parser.error("--matches must be at least 4")
    world = (card_world if options.game else ideal_world)(
        RULESETS[options.game or options.seats_of]
    )
    rng = Random(options.seed)
    print(f"A league of {options.matches} matches")
    for strength, skill in zip(world.strengths, league(world, options.matches, rng), strict=True):
        print(f"  strength {strength}: rated {skill.shown}")
    print(f"{options.matches} matches with only bots")
    # Someone of strength 9,000 never loses.
    for strength in (world.bot_strength,) if options.game else (*world.strengths, 9000):
        path = against_bots(world, strength, options.matches, rng)
        print(f"  strength {strength}: {_describe(path)}")


if __name__ == "__main__":
    main()
