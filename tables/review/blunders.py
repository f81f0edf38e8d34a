"""How many planted blunders a review finds, and how often it faults `expert`.

Run with `python -m tables.review.blunders`. A blunder is defined by a rule of thumb that owes
nothing to the search, and counts as found only if the review shows it.
"""

import argparse
import asyncio
from collections import Counter
from collections.abc import Callable
from random import Random
from time import process_time
from typing import Any, NamedTuple

from tables.bots import expert, steady
from tables.bots.levels import Bot
from tables.perspective import Perspective, perspective
from tables.review.contrasts import wins_so_far
from tables.review.findings import MOST_SHOWN, Findings, review
from tables.rules.card_sources import Seeded
from tables.rules.cards import RANK, SUITS, of_suit
from tables.rules.match import Match
from tables.rules.notation import Move, bid_of
from tables.rules.record import Record, RecordedDeal
from tables.rules.ruleset import RULESETS, Phase, Ruleset
from tables.rules.scoring import DealResult


def overbid(view: Perspective, sound: Move) -> Move | None:
    """Three tricks more than a sound bid, where that is a bid to declare."""
    bid = bid_of(sound) or 0
    least = 5 if view.ruleset.has_declarer else 1
    return str(bid + 3) if bid >= least and str(bid + 3) in view.legal else None


def short_trump(view: Perspective, sound: Move) -> Move | None:
    shortest = min(SUITS, key=lambda suit: len(of_suit(view.hand, suit)))
    return shortest if view.phase is Phase.TRUMP and shortest != sound else None


def buried_trump(view: Perspective, sound: Move) -> Move | None:
    """The highest trump, in place of a plain card."""
    trumps = of_suit(view.hand, view.trump)
    return trumps[0] if view.phase is Phase.BURY and trumps and sound not in trumps else None


def wasted_winner(view: Perspective, sound: Move) -> Move | None:
    """An ace or king thrown on a trick that it cannot win, in place of a low card."""
    if not view.trump or not view.trick.cards or len(view.tricks) > 7 or RANK[sound] > 9:
        return None
    honours = (card for card in view.legal if RANK[card] >= 13)
    return next((card for card in honours if not wins_so_far(view, card)), None)


def ducked_trick(view: Perspective, sound: Move) -> Move | None:
    """Last to play, a loser in place of a trump that takes the trick."""
    if (
        len(view.trick.cards) < view.ruleset.seats - 1
        or sound[0] != view.trump
        or not wins_so_far(view, sound)
    ):
        return None
    losers = [card for card in view.legal if not wins_so_far(view, card)]
    return max(losers, key=RANK.__getitem__, default=None)


BLUNDERS = {
    "overbid": overbid,
    "short trump": short_trump,
    "buried trump": buried_trump,
    "wasted winner": wasted_winner,
    "ducked trick": ducked_trick,
}


class Played(NamedTuple):
    record: Record
    results: tuple[DealResult, ...]
    # The kind of each blunder, by its deal and its move's number.
    planted: dict[tuple[int, int], str]


def play(
    ruleset: Ruleset, length: int, seed: str, seat: int, plant: bool, bot: Bot = expert.choose
) -> Played:
    """A bot among `steady` bots. It can plant one blunder of each kind, in separate deals."""
    rng, deals = Random(seed), []
    planted: dict[tuple[int, int], str] = {}
    cards = Seeded(seed, "")
    match = Match.start(ruleset, length, 0, cards.deal(ruleset, 1).hands)
    while True:
        hands = match.deal.hands
        kinds = [kind for kind in BLUNDERS if plant and kind not in planted.values()]
        rng.shuffle(kinds)
        while (chooser := match.deal.chooser) is not None:
            view = perspective(match, chooser)
            move = (bot if chooser == seat else steady.choose)(view, rng)
            for kind in kinds if chooser == seat else ():
                if blunder := BLUNDERS[kind](view, move):
                    planted[view.deal_number, len(match.deal.moves) + 1] = kind
                    move, kinds = blunder, []
                    break
            match = match.apply(move)
        deals.append(RecordedDeal(match.deal.dealer, hands, match.deal.moves))
        if match.winner is not None:
            return Played(Record(ruleset, length, tuple(deals)), match.results, planted)
        match = match.next_deal(cards.deal(ruleset, match.deal_number + 1).hands)


def review_here(played: Played, seat: int) -> Findings:
    async def run(function: Callable[..., Any], *arguments: Any) -> Any:
        return function(*arguments)

    async def ignore(_percent: int) -> None:
        pass

    return asyncio.run(review(played.record, played.results, seat, run, ignore))


def measure(ruleset: Ruleset, length: int, matches: int, seed: str, plant: bool) -> Counter[str]:
    counts: Counter[str] = Counter()
    for number in range(matches):
        seat = number % ruleset.seats
        played = play(ruleset, length, f"{seed}:{plant}:{number}", seat, plant)
        start = process_time()
        found = review_here(played, seat)
        counts["ms"] += round(1000 * (process_time() - start))
        counts.update(deals=len(played.results), decisions=found.decisions)
        counts.update(f"planted {kind}" for kind in played.planted.values())
        for mistake in found.mistakes[:MOST_SHOWN]:
            kind = played.planted.get((mistake.deal, mistake.number))
            counts[f"found {kind}" if kind else "faulted"] += 1
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=12, help="of each game, each way")
    parser.add_argument("--game", nargs="+", choices=RULESETS, default=list(RULESETS))
    parser.add_argument("--seed", default="review")
    options = parser.parse_args()
    if options.matches < 1:
        parser.error("--matches must be 1 or more")
    for game in options.game:
        ruleset = RULESETS[game]
        sound, flawed = (
            measure(ruleset, ruleset.default_length, options.matches, options.seed, plant)
            for plant in (False, True)
        )
        print(game)
        for kind in BLUNDERS:
            print(f"  {kind}: found {flawed[f'found {kind}']} of {flawed[f'planted {kind}']}")
        print(f"  expert: faulted in {sound['faulted']} of {sound['decisions']} decisions")
        both = sound + flawed
        print(f"  CPU: {8 * both['ms'] / both['deals'] / 1000:.1f} s for eight deals", flush=True)


if __name__ == "__main__":
    main()
