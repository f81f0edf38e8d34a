"""Seeded matches, and a way to ask the browser's engine about them."""

import random
from pathlib import Path
from unittest.mock import patch

from tables.board.engine_numbers import engine_numbers
from tables.rules.card_sources import Seeded
from tables.rules.match import Match
from tables.rules.record import Record, RecordedDeal, Shuffle, write_record
from tables.rules.ruleset import RULESETS, Phase
from tables.rules.shuffle import commitment_to
from tests.harness.node import run_script


def numbers_with(rulesets):
    """What a page would be given if the site also offered these games."""
    with patch.dict(RULESETS, {ruleset.key: ruleset for ruleset in rulesets}):
        return engine_numbers()


def ask(question, subjects, rulesets=()):
    """One answer for each subject. The questions are in answers.js."""
    data = {"numbers": numbers_with(rulesets), "question": question, "subjects": subjects}
    answers = run_script(Path(__file__).with_name("answers.js"), data)
    assert len(answers) == len(subjects) > 0
    return answers


def any_move(match, rng):
    """Bids are mostly low, so that a match to a target ends."""
    moves = match.deal.legal()
    modest = match.deal.phase is Phase.BID and rng.random() < 0.93
    return rng.choice(moves[:3] if modest else moves)


def seeded_match(ruleset, number, player=any_move, length=None, most_deals=None):
    """A whole match's record and all its states. With no `length`, it has the default or less."""
    rng = random.Random(f"{ruleset.key}:{number}")
    seed, salt = rng.randbytes(32).hex(), rng.randbytes(16).hex() + "," * (ruleset.seats - 1)
    length = length or rng.randint(1, ruleset.default_length)
    source = Seeded(seed, salt)
    first = source.deal(ruleset, 1)
    hands, states, deals = first.hands, [Match(length, first)], []
    while (match := states[-1]).winner is None and len(deals) != most_deals:
        if match.deal.result:
            hands = source.deal(ruleset, match.deal_number + 1).hands
            states.append(match.next_deal(hands))
        else:
            states.append(match.apply(player(match, rng)))
        if (deal := states[-1].deal).result:
            deals.append(RecordedDeal(deal.dealer, hands, deal.moves))
    shuffle = Shuffle(commitment_to(seed), seed, salt)
    return write_record(Record(ruleset, length, tuple(deals), shuffle)), states
