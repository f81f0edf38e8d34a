"""One seat's view, written as text. Seat 0 declares with spades as trump."""

from random import Random

from tables.bots import steady
from tables.perspective import perspective
from tables.rules.bidding import Call
from tables.rules.cards import SEATS
from tables.rules.match import Match
from tables.rules.notation import read_hand
from tables.rules.ruleset import Phase
from tables.rules.tricks import Trick, legal_cards


def playing(ruleset, hand, played=""):
    """The view of the seat to act, which still holds `hand` after the cards `played`."""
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


def move(view):
    return steady.choose(view, Random(0))
