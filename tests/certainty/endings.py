"""Seeded endings, reached by random legal play."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from tables.rules.cards import DECK, RANK, sort_hand
from tables.rules.match import Match
from tables.rules.ruleset import CLASSIC, GOMMELI, IHALELI, Phase, Ruleset
from tests.rules.throw_aways import PAIRS, THROW_AWAYS

GAMES = (
    CLASSIC,
    IHALELI,
    *THROW_AWAYS,
    GOMMELI,
    GOMMELI.with_rules(key="kitty first", blind_bury=False),
    PAIRS.with_rules(key="hidden pairs", open_hand=False),
    CLASSIC.with_rules(key="only beat", must_beat=True),
    CLASSIC.with_rules(key="only trump", must_trump=True),
    CLASSIC.with_rules(key="only break", break_trump=True),
)


def dealt(ruleset: Ruleset, seed: object) -> tuple[Match, Random]:
    random, size = Random(f"{ruleset.key}:{seed}"), ruleset.hand_size
    deck = random.sample(DECK, len(DECK))
    hands = tuple(sort_hand(deck[seat * size :][:size]) for seat in range(ruleset.seats))
    dealer = random.randrange(ruleset.seats)
    return Match.start(ruleset, ruleset.default_length, dealer, hands), random


def positions(ruleset: Ruleset, seed: object) -> Iterator[Match]:
    """Each turn of one deal's play. Some hoard high cards, and some trumps, to vary the endings."""
    match, random = dealt(ruleset, seed)
    hoarder, keeps_trumps = random.randrange(ruleset.seats), random.random() < 0.5
    while (deal := match.deal).to_act is not None:
        legal = list(deal.legal())
        random.shuffle(legal)
        if deal.phase is Phase.PLAY:
            yield match
            if deal.to_act == hoarder:
                legal.sort(key=RANK.__getitem__)
            if keeps_trumps:
                legal.sort(key=lambda card: card[0] == deal.trump)
        match = match.apply(legal[0])


def endings(ruleset: Ruleset, tricks: int, deals: int) -> Iterator[Match]:
    """The turns at which exactly so many tricks are unfinished."""
    for seed in range(deals):
        for match in positions(ruleset, seed):
            if ruleset.hand_size - len(match.deal.tricks) == tricks:
                yield match


def with_hidden_cards_swapped(match: Match, seat: int, random: Random) -> Match:
    deal = match.deal
    hidden = [each for each in range(deal.ruleset.seats) if each not in (seat, deal.open_seat)]
    cards = [card for each in hidden for card in deal.hands[each]]
    random.shuffle(cards)
    hands = tuple(
        sort_hand(cards.pop() for _ in hand) if each in hidden else hand
        for each, hand in enumerate(deal.hands)
    )
    return replace(match, deal=replace(deal, hands=hands))
