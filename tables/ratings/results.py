"""How a finished match is rated: by its game's sides, and with those who left it."""

from collections.abc import Collection, Sequence
from functools import cache

from tables.bots.levels import DEFAULT_LEVEL
from tables.ratings.skill import Skill, bot_skill, rate, rated_places
from tables.rules.ruleset import RULESETS, Ruleset


def skills_after(
    ruleset: Ruleset,
    skills: Sequence[Skill],
    places: Sequence[int],
    leavers: Collection[int] = (),
    bots: Collection[int] = (),
) -> tuple[Skill, ...]:
    """By seat. It goes by places and not by totals, because a slam wins whatever they are."""
    seats, sides = range(ruleset.seats), ruleset.sides
    # A side forfeits once it has nobody left to play for.
    forfeits = [
        any(each in leavers for each in side) and all(each in (*leavers, *bots) for each in side)
        for side in map(ruleset.side_of, seats)
    ]
    places = rated_places([-place for place in places], forfeits)
    after = list(rate(skills, places, sides))
    if ruleset.seats_per_side > 1:
        for seat in seats:
            side = ruleset.side_of(seat)
            if seat in leavers:
                last = [2 if each in side else 1 for each in seats]
                after[seat] = rate(skills, last, sides)[seat]
            elif gone := [each for each in side if each in leavers]:
                stayed = rate(_with_stand_ins(ruleset, skills, gone), places, sides)[seat]
                after[seat] = stayed if places[seat] == 1 else skills[seat]
    return tuple(after)


@cache
def matches_to_establish(variant: str) -> int:
    """About how long a newcomer stays provisional. Fewer rivals in a match say less about them."""
    ruleset, skill, matches = RULESETS[variant], Skill(), 0
    bots = [bot_skill(DEFAULT_LEVEL, variant)] * (ruleset.seats - 1)
    while skill.provisional:
        skill = rate([skill, *bots], [1] * ruleset.seats, ruleset.sides)[0]
        matches += 1
    return matches


def _with_stand_ins(ruleset: Ruleset, skills: Sequence[Skill], gone: list[int]) -> list[Skill]:
    """Or a weak partner could leave, and have a win that a bot played for count as an upset."""
    stand_in = bot_skill(DEFAULT_LEVEL, ruleset.key).mu
    return [
        skill._replace(mu=max(skill.mu, stand_in)) if seat in gone else skill
        for seat, skill in enumerate(skills)
    ]
