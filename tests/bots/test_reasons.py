from random import Random

import pytest
from django.conf import settings

from tables.board.reasons import SENTENCES, reason_html
from tables.bots import steady
from tables.bots.reasons import Why, reason_for
from tables.perspective import perspective
from tables.rules.cards import DECK, RANK, of_suit, sort_hand
from tables.rules.match import Match
from tables.rules.ruleset import CLASSIC, IHALELI, Phase
from tests.bots.positions import bidding

SURE = {Why.FIRST_TRICK, Why.MAKES_BID, Why.SURE_WINNER, Why.TOP_TRUMP, Why.CHEAPEST_WINNER}
AHEAD = {Why.RUFF, Why.OVERRUFF, Why.BEAT_CHEAPLY, Why.PLAY_HIGH, Why.TOP_CARD, *SURE}
BEHIND = {Why.DUCK, Why.CANNOT_WIN, Why.DISCARD, Why.GIVE_UP}


def positions(deals):
    rng = Random(5)
    for number in range(deals):
        cards, ruleset = rng.sample(DECK, 52), (CLASSIC, IHALELI)[number % 2]
        hands = tuple(sort_hand(cards[seat::4]) for seat in range(4))
        match = Match.start(ruleset, ruleset.default_length, number % 4, hands)
        while (seat := match.deal.to_act) is not None:
            view = perspective(match, seat)
            yield match.deal, view._replace(totals=tuple(rng.sample(range(90), 4)))
            match = match.apply(steady.choose(view, rng))


def check_card(deal, view, card, why):
    seat, suit, trump, table = view.seat, card[0], view.trump, view.trick.cards
    theirs = [c for other in range(4) if other != seat for c in deal.hands[other]]
    to_come = [c for step in range(1, 4 - len(table)) for c in deal.hands[(seat + step) % 4]]
    held = of_suit(view.hand, suit)

    def stands(mine, *later):
        return view.trick._replace(cards=(*table, mine, *later)).best_card(trump) == mine

    winners = [c for c in view.legal if stands(c)]
    threats = [c for c in to_come if not stands(card, c)]
    assert why not in SURE or not threats
    assert why not in AHEAD or card in winners
    assert why not in BEHIND or card not in winners
    higher = [c for c in of_suit(theirs, suit) if RANK[c] > RANK[card]]
    claims = {
        Why.ONLY_CARD: lambda: view.legal == (card,),
        Why.FIRST_TRICK: lambda: view.ruleset is IHALELI and not deal.taken[seat],
        Why.MAKES_BID: lambda: deal.taken[seat] + 1 == deal.contract and seat == deal.declarer,
        Why.TOP_TRUMP: lambda: suit == trump and of_suit(theirs, trump) and not table,
        Why.DRAW_TRUMPS: lambda: suit == trump and of_suit(theirs, trump) and not table,
        Why.TOP_CARD: lambda: not higher and suit != trump,
        Why.LAST_OF_SUIT: lambda: not of_suit(theirs, suit),
        Why.FORCE_OUT: lambda: higher and len(held) > 1,
        Why.SHORTEN: lambda: suit != trump and of_suit(view.hand, trump),
        Why.KEEP_WINNER: lambda: card != held[0] and all(RANK[c] < RANK[held[0]] for c in higher),
        Why.LEAD_LOW: lambda: card == held[-1] != held[0],
        Why.CHEAPEST_WINNER: lambda: len(table) == 3 and card == winners[-1],
        Why.BEAT_CHEAPLY: lambda: card == winners[-1],
        Why.PLAY_HIGH: lambda: card != winners[-1],
        Why.RUFF: lambda: suit == trump and not of_suit(view.hand, table[0][0]),
        Why.OVERRUFF: lambda: suit == trump and of_suit(table, trump),
        Why.DUCK: lambda: winners and card != held[0],
        Why.CANNOT_WIN: lambda: not winners and card == held[-1],
        Why.DISCARD: lambda: card == held[-1] and not of_suit(view.hand, table[0][0]),
    }
    assert why not in claims or claims[why](), (why, card, view)


def test_every_reason_is_given_and_is_true_of_the_real_hands():
    given = {}
    for deal, view in positions(120):
        for move in view.legal:
            why, _, number = reason_for(view, move)
            given[why] = view, move
            if view.phase is Phase.PLAY:
                check_card(deal, view, move, why)
            elif why is Why.PASS_AHEAD:
                assert view.totals[view.seat] == max(view.totals)
            elif why is Why.BID_TO_CATCH_UP:
                assert view.totals[view.seat] < max(view.totals)
            elif why is Why.PASS_WEAK:
                assert all(number < int(bid) for bid in view.legal if bid != "pass")
            elif why is Why.PASS_AS_DEALER:
                assert deal.apply(move).contract == number
            elif why is Why.LONGEST_SUIT:
                assert move == max("SHDC", key=lambda suit: len(of_suit(view.hand, suit)))
    assert set(given) == set(Why) == set(SENTENCES)
    languages = dict(settings.LANGUAGES)
    for view, move in given.values():
        assert len({reason_html(view, move, language) for language in languages}) == len(languages)


def test_an_illegal_move_has_no_reason():
    with pytest.raises(ValueError, match="cannot make"):
        reason_for(bidding(CLASSIC, "AKQJ.432.432.432"), "pass")
