"""One bot against three others, on duplicate deals.

A board is a run of deals. The bot plays a match on it in each of the four seats. Against three
`steady`, a fourth would win exactly one of those. Each of its deals is also replayed, from the same
cards and totals, with `steady` in its place.
"""

import math
from collections.abc import Sequence
from random import Random
from statistics import stdev
from time import process_time
from typing import NamedTuple

from tables.bots import steady
from tables.bots.levels import LEVELS, Bot
from tables.perspective import Perspective, perspective
from tables.rules.cards import SEATS
from tables.rules.match import Match
from tables.rules.notation import Move
from tables.rules.ruleset import RULESETS, Phase
from tables.rules.shuffle import deal_hands

_Z_95 = 1.96


def random_cards(view: Perspective, rng: Random) -> Move:
    return rng.choice(view.legal) if view.phase is Phase.PLAY else steady.choose(view, rng)


CONTESTANTS: dict[str, Bot] = {"random": random_cards, **LEVELS}


class Board(NamedTuple):
    """The contestant's sums over a board's four matches."""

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
    while (seat := match.deal.to_act) is not None:
        match = match.apply(bots[seat](perspective(match, seat), rng))
    return match


def play_board(
    game: str, contestant: str, seed: str, number: int, against: str = "steady"
) -> Board:
    matches = [
        _play_match(game, contestant, against, f"{seed}:{number}", seat) for seat in range(SEATS)
    ]
    return Board(*map(sum, zip(*matches, strict=True)))


def _play_match(game: str, contestant: str, against: str, seed: str, seat: int) -> Board:
    ruleset, rng, gain = RULESETS[game], Random(f"{seed}:{seat}"), 0
    spent: list[float] = []

    def timed(view: Perspective, rng: Random) -> Move:
        start = process_time()
        move = CONTESTANTS[contestant](view, rng)
        if len(view.legal) > 1:
            spent.append(process_time() - start)
        return move

    def seated(bot: Bot) -> list[Bot]:
        return [bot if each == seat else CONTESTANTS[against] for each in range(SEATS)]

    dealt = Match.start(ruleset, ruleset.default_length, 0, deal_hands(seed, "", 1))
    while True:
        match, par = (play_deal(dealt, seated(bot), rng) for bot in (timed, steady.choose))
        gain += match.totals[seat] - par.totals[seat]
        if match.winner is not None:
            break
        dealt = match.next_deal(deal_hands(seed, "", match.deal_number + 1))
    mine = match.totals[seat]
    below = sum((mine > total) + (mine == total) / 2 for total in match.totals) - 0.5
    won = int(match.winner == seat)
    return Board(1, won, below / (SEATS - 1), match.deal_number, gain, len(spent), sum(spent))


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
