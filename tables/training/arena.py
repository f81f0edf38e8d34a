"""A side of one bot against sides of another, on duplicate deals.

A board is a run of deals. The bot plays a match on it as each side. Against `steady`, one more
`steady` would win exactly one of those. Each of its deals is also replayed, from the same cards and
totals, with `steady` in its place.
"""

import math
from collections.abc import Mapping, Sequence
from random import Random
from statistics import fmean, stdev
from time import process_time
from typing import NamedTuple

from tables.bots import steady
from tables.bots.levels import LEVELS, Bot
from tables.perspective import Perspective, perspective
from tables.rules.cards import Hand
from tables.rules.house_rules import with_options
from tables.rules.match import Match
from tables.rules.notation import Move
from tables.rules.ruleset import RULESETS, Phase, Ruleset
from tables.rules.shuffle import deal_hands
from tables.training.field.styles import FIELDS, STYLES

_Z_95 = 1.96


def random_cards(view: Perspective, rng: Random) -> Move:
    return rng.choice(view.legal) if view.phase is Phase.PLAY else steady.choose(view, rng)


CONTESTANTS: dict[str, Bot] = {"random": random_cards, **LEVELS, **STYLES}
RIVALS = (*CONTESTANTS, *FIELDS)


class Board(NamedTuple):
    """The contestant's sums over a board's matches."""

    matches: int = 0
    wins: int = 0
    # The share of its rivals that it finished above, with a half for a tie.
    outplaced: float = 0
    deals: int = 0
    gain: int = 0
    # Only the turns with more than one legal move.
    decisions: int = 0
    cpu_seconds: float = 0


class Estimate(NamedTuple):
    value: float
    # Half the 95% interval.
    margin: float


class Standing(NamedTuple):
    matches: int
    deals: int
    points_a_deal: Estimate
    wins: Estimate
    rating_over_rivals: float
    cpu_ms_a_decision: float


def play_deal(match: Match, bots: Sequence[Bot], rng: Random) -> Match:
    """As at a table of bots, an open hand chooses its own cards."""
    while (seat := match.deal.to_act) is not None:
        match = match.apply(bots[seat](perspective(match, seat), rng))
    return match


def rivals_of(against: str, seed: str, seats: int) -> list[Bot]:
    """A bot for each seat. From a field they are drawn by lot."""
    names = Random(f"{seed}:rivals").choices(FIELDS.get(against, (against,)), k=seats)
    return [CONTESTANTS[name] for name in names]


def play_board(
    game: str,
    contestant: str,
    seed: str,
    number: int,
    against: str = "steady",
    rules: Mapping[str, object] | None = None,
) -> Board:
    """`rules` are house rules, named as a record's options are."""
    ruleset, length = with_options(RULESETS[game], rules or {})
    matches = [
        _play_match(ruleset, length, contestant, against, f"{seed}:{number}", side)
        for side in ruleset.sides
    ]
    return Board(*map(sum, zip(*matches, strict=True)))


def _play_match(
    ruleset: Ruleset, length: int, contestant: str, against: str, seed: str, side: tuple[int, ...]
) -> Board:
    seat = side[0]
    rng, gain = Random(f"{seed}:{seat}"), 0
    spent: list[float] = []

    def timed(view: Perspective, rng: Random) -> Move:
        start = process_time()
        move = CONTESTANTS[contestant](view, rng)
        if len(view.legal) > 1:
            spent.append(process_time() - start)
        return move

    def seated(bot: Bot) -> list[Bot]:
        others = rivals_of(against, seed, ruleset.seats)
        return [bot if each in side else other for each, other in enumerate(others)]

    def hands(number: int) -> tuple[Hand, ...]:
        return deal_hands(seed, "", number, ruleset.seats, ruleset.hand_size)

    dealt = Match.start(ruleset, length, 0, hands(1))
    while True:
        match, par = (play_deal(dealt, seated(bot), rng) for bot in (timed, steady.choose))
        gain += match.totals[seat] - par.totals[seat]
        if match.winner is not None:
            break
        dealt = match.next_deal(hands(match.deal_number + 1))
    mine, rivals = match.places[seat], [match.places[s[0]] for s in ruleset.sides if s != side]
    outplaced = fmean((mine < place) + (mine == place) / 2 for place in rivals)
    won = int(match.winner == seat)
    return Board(1, won, outplaced, match.deal_number, gain, len(spent), sum(spent))


def standing(boards: Sequence[Board]) -> Standing:
    """Needs two boards or more. The intervals allow for the deals that a board's matches share."""
    total = Board(*map(sum, zip(*boards, strict=True)))
    # Half a match each way keeps a clean sweep finite.
    share = (total.outplaced + 0.5) / (total.matches + 1)
    return Standing(
        total.matches,
        total.deals,
        _ratio([(board.gain, board.deals) for board in boards]),
        _ratio([(board.wins, board.matches) for board in boards]),
        400 * math.log10(share / (1 - share)),
        1000 * total.cpu_seconds / total.decisions,
    )


def _ratio(pairs: list[tuple[int, int]]) -> Estimate:
    top, bottom = map(sum, zip(*pairs, strict=True))
    spread = stdev(part - top / bottom * whole for part, whole in pairs)
    return Estimate(top / bottom, _Z_95 * spread * len(pairs) ** 0.5 / bottom)
