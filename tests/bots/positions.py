"""Positions, written as text. Seat 0 bids first."""

from random import Random

from tables.bots import steady
from tables.perspective import perspective
from tables.rules.bidding import Call
from tables.rules.cards import DECK, SEATS
from tables.rules.match import Match
from tables.rules.notation import read_hand
from tables.rules.ruleset import Phase
from tables.rules.tricks import Trick, legal_cards


def playing(ruleset, hand, played=""):
    """The view of the seat to act, which still holds `hand` after the cards `played`.

    Seat 0 declares, with spades as trump.
    """
    cards, held = played.split(), read_hand(hand)
    tricks, trick = [], Trick(0)
    for card in cards:
        trick = Trick(trick.leader, (*trick.cards, card))
        if len(trick.cards) == SEATS:
            tricks.append(trick)
            trick = Trick(trick.winner("S"))
    assert len(held) == 13 - len(tricks)
    assert len({*cards, *held}) == len(cards) + len(held)
    seat, trump_played = (trick.leader + len(trick.cards)) % SEATS, "S" in played
    return bidding(ruleset, hand)._replace(
        seat=seat,
        to_act=seat,
        phase=Phase.PLAY,
        legal=legal_cards(ruleset, held, trick, "S", trump_played),
        calls=(Call(0, 5),),
        declarer=0,
        contract=5,
        trump="S",
        trump_played=trump_played,
        trick=trick,
        tricks=tuple(tricks),
        taken=tuple(sum(done.winner("S") == s for done in tricks) for s in range(SEATS)),
    )


def bidding(ruleset, hand, calls=""):
    """The view of the seat to act, which holds `hand`, after these calls from seat 0 on."""
    match = Match.start(ruleset, ruleset.default_length, 3, (read_hand(hand),) * SEATS)
    for call in calls.split():
        match = match.apply(call)
    return perspective(match, match.deal.to_act)


def after(ruleset, hands, moves=""):
    """`hands` may be fewer than the seats, or hold None: those are dealt from what is left."""
    given = [read_hand(hand) if hand else () for hand in hands]
    given += [()] * (ruleset.seats - len(given))
    rest = [card for card in DECK if not any(card in hand for hand in given)]
    assert len(rest) + sum(map(len, given)) == len(DECK)
    Random(0).shuffle(rest)
    dealt = tuple(hand or tuple(rest.pop() for _ in range(ruleset.hand_size)) for hand in given)
    assert {len(hand) for hand in dealt} == {ruleset.hand_size}
    match = Match.start(ruleset, ruleset.default_length, ruleset.seats - 1, dealt)
    for made in moves.split():
        match = match.apply(made)
    return match


def move(view):
    return steady.choose(view, Random(0))
