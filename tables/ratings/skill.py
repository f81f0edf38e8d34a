"""How the places of a match move its players' ratings.

The model runs on Elo's scale, so its mean is the number that players see: someone 400 points
ahead of another should finish above them ten times in eleven.
"""

import math
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from openskill.models import BradleyTerryFull

STARTING_RATING = 1500
STARTING_SIGMA = 150.0
PROVISIONAL_ABOVE = 80.0
# No match lifts a rating further than this above the best opponent's. Without it, someone who
# never loses to the bots would creep upwards for ever.
GREATEST_LEAD = 500

# By level and game, from `batak arena`. Bots never move, so they anchor the scale.
BOT_RATINGS: dict[tuple[str, str], int] = {
    ("easy", "classic"): 1405,
    ("easy", "ihaleli"): 1317,
    ("easy", "esli"): 940,
    ("easy", "kozmaca"): 1306,
    ("easy", "gommeli"): 1274,
    ("steady", "classic"): 1500,
    ("steady", "ihaleli"): 1500,
    ("steady", "esli"): 1500,
    ("steady", "kozmaca"): 1500,
    ("steady", "gommeli"): 1500,
    ("expert", "classic"): 1577,
    ("expert", "ihaleli"): 1569,
    ("expert", "esli"): 1634,
    ("expert", "kozmaca"): 1590,
    ("expert", "gommeli"): 1606,
}
BOT_SIGMA = 30.0

_model = partial(
    BradleyTerryFull,
    mu=STARTING_RATING,
    sigma=STARTING_SIGMA,
    beta=400 / math.log(10) / math.sqrt(2),
    tau=3.0,
    limit_sigma=True,
)
_MODEL = _model()
# The default `gamma` damps what is learned from many rivals at once. A side has only one, and
# with that damping its players would stay provisional for twice as long.
_PARTNERS_MODEL = _model(gamma=lambda *_team: 1.0)


class Skill(NamedTuple):
    mu: float = STARTING_RATING
    sigma: float = STARTING_SIGMA

    @property
    def shown(self) -> int:
        return round(self.mu)

    @property
    def provisional(self) -> bool:
        return self.sigma > PROVISIONAL_ABOVE


def bot_skill(level: str, variant: str) -> Skill:
    return Skill(BOT_RATINGS[level, variant], BOT_SIGMA)


def rated_places(totals: Sequence[int], leavers: Sequence[bool]) -> tuple[int, ...]:
    """Each seat's place from 1, with the leavers tied last and the others in their order."""
    stayed = [total for total, left in zip(totals, leavers, strict=True) if not left]
    return tuple(
        1 + sum(left or other > total for other in stayed)
        for total, left in zip(totals, leavers, strict=True)
    )


def rate(
    skills: Sequence[Skill], places: Sequence[int], sides: Sequence[Sequence[int]] = ()
) -> tuple[Skill, ...]:
    """Every seat's skill after a match. The caller keeps those of people, and not of bots.

    A side is as strong as the sum of its ratings, and its less certain partner moves further.
    Without `sides`, everyone plays alone.
    """
    sides = sides or [(seat,) for seat in range(len(skills))]
    model = _MODEL if len(sides) == len(skills) else _PARTNERS_MODEL
    teams = [[model.rating(*skills[seat]) for seat in side] for side in sides]
    rated = model.rate(teams, ranks=[float(places[side[0]]) for side in sides])
    after = list(skills)
    for side, team in zip(sides, rated, strict=True):
        best_other = max(skill.mu for other, skill in enumerate(skills) if other not in side)
        for seat, new in zip(side, team, strict=True):
            before = skills[seat]
            mu = min(new.mu, max(before.mu, best_other + GREATEST_LEAD))
            # A tie with someone far stronger or weaker can outweigh the rest of the result.
            if places[seat] == max(places):
                mu = min(mu, before.mu)
            elif places[seat] == 1:
                mu = max(mu, before.mu)
            after[seat] = Skill(mu, new.sigma)
    return tuple(after)
