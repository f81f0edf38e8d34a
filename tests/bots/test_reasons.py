"""Every reason that a hint can give is held to the real hands, and to what the rules then do."""

from random import Random

import pytest
from django.conf import settings

from tables.board.reasons import SENTENCES, reason_html
from tables.bots.reasons import Why, reason_for
from tables.perspective import perspective
from tables.rules.bidding import binding_bids, highest_call
from tables.rules.card_sources import Seeded
from tables.rules.cards import RANK, SUITS, of_suit
from tables.rules.match import Match, slam_winners
from tables.rules.ruleset import CLASSIC, RULESETS, Phase
from tables.rules.scoring import DealResult, score, side_tricks
from tests.bots.positions import bidding
from tests.rules.house_rules import random_rules


def positions(deals):
    """Each turn of random play, as its chooser sees it, and as an open hand does."""
    rng = Random(5)
    for number in range(deals):
        for game in RULESETS.values():
            ruleset, length = random_rules(game, rng) if number % 3 else (game, 8)
            match = Match(length, Seeded(str(number), "").deal(ruleset, 1))
            totals = tuple(rng.sample(range(90), len(ruleset.sides))) * ruleset.seats_per_side
            while (deal := match.deal).to_act is not None:
                for seat in {deal.to_act, deal.chooser}:
                    yield deal, perspective(match, seat)._replace(totals=totals)
                legal = deal.legal()
                if deal.phase is Phase.BID:
                    legal = (legal[0], *legal[:4]) if number % 2 else (legal[0],) * 4 + legal[:2]
                match = match.apply(rng.choice(legal))


def winners_after(deal):
    """Who can take the trick on the table, over every legal way to finish it."""
    if not deal.trick.cards:
        return {deal.trick.leader}
    return {seat for card in deal.legal() for seat in winners_after(deal.apply(card))}


def is_true_of_card(deal, view, card, reason):
    ruleset, seat, trump, table = deal.ruleset, deal.to_act, deal.trump, deal.trick.cards
    suit, hand, side = card[0], deal.hands[seat], ruleset.side_of(seat)
    partner = next((each for each in side if each != seat), None)
    later = [ruleset.seat_after(seat, step) for step in range(1, ruleset.seats - len(table))]
    best = deal.trick.winner(trump) if table else None
    # A defender cannot tell a buried card from one that is held.
    theirs = [c for other in range(ruleset.seats) if other != seat for c in deal.hands[other]]
    out = theirs + [c for c in deal.buried if view.seat != deal.declarer]
    held, bids = (
        of_suit(hand, suit),
        binding_bids(ruleset, deal.calls, deal.declarer, deal.contract),
    )
    ahead = [c for c in view.legal if deal.trick.with_card(c).best_card(trump) == c]
    leads, lowest = card in ahead, card == of_suit(view.legal, suit)[-1]

    def higher(cards, than=card):
        return [c for c in of_suit(cards, suit) if RANK[c] > RANK[than]]

    def wins(*seats, played=card):
        return winners_after(deal.apply(played)) <= set(seats)

    def points(who, more):
        tricks = side_tricks(ruleset, deal.taken, who) + more
        return score(ruleset, bids[who], tricks, deal.contract)

    def saves():
        return points(seat, 0) < 0 < points(seat, 1)

    def full(who):
        return points(who, 1) < 0 < points(who, 0)

    def void():
        return not of_suit(hand, table[0][0])

    def beats_it(who):
        """With any card that follows suit, if it can."""
        cards = of_suit(deal.hands[who], (table or (card,))[0][0]) or deal.hands[who]
        trick = deal.trick.with_card(card)
        return any(trick.with_card(c).best_card(trump) == c for c in cards)

    own, both = seat == view.seat, deal.open_seat is not None and view.seat == deal.declarer
    defends, tricks = bids[seat] is None, side_tricks(ruleset, deal.taken, seat)
    claims = {
        Why.ONLY_CARD: lambda: view.legal == (card,),
        Why.FIRST_TRICK: lambda: wins(seat) and defends and saves() and not tricks,
        Why.ESCAPES_PENALTY: lambda: wins(*side) and defends and saves(),
        Why.MAKES_BID: lambda: wins(seat) and saves() and points(seat, len(hand)) > 0,
        Why.MAKES_CONTRACT: lambda: wins(*side) and not defends and saves() and partner is not None,
        Why.REACHES_BID: lambda: wins(seat) and tricks + 1 == bids[seat],
        Why.DEFEATS_CONTRACT: lambda: (
            wins(*side)
            and points(deal.declarer, len(hand) - 1) < 0 < points(deal.declarer, len(hand))
            and defends
        ),
        Why.SURE_WINNER: lambda: wins(seat),
        Why.SIDE_WINNER: lambda: wins(*side) and partner is not None,
        Why.TOP_TRUMP: lambda: suit == trump and not table and not higher([*hand, *theirs]),
        Why.DRAW_TRUMPS: lambda: suit == trump and of_suit(out, trump) and not table,
        Why.TOP_CARD: lambda: leads and not higher(theirs) and suit != trump,
        Why.LAST_OF_SUIT: lambda: not table and not of_suit(theirs, suit),
        Why.FORCE_OUT: lambda: higher(out) and len(held) > 1,
        Why.SHORTEN: lambda: suit != trump and of_suit(hand, trump),
        Why.KEEP_WINNER: lambda: card != held[0] and not higher(theirs, held[0]),
        Why.LEAD_LOW: lambda: not table and card == held[-1] != held[0],
        Why.KEEP_OTHERS: lambda: not table and held != hand,
        Why.CHEAPEST_WINNER: lambda: not later and card == ahead[-1],
        Why.BEAT_CHEAPLY: lambda: table and card == ahead[-1],
        Why.PLAY_HIGH: lambda: leads and card != ahead[-1],
        Why.RUFF: lambda: leads and suit == trump and void() and own,
        Why.OPEN_RUFF: lambda: leads and suit == trump and void() and not own,
        Why.OVERRUFF: lambda: leads and suit == trump and of_suit(table, trump),
        Why.DUCK: lambda: not leads and ahead and card != held[0],
        Why.CANNOT_WIN: lambda: not ahead and lowest and not winners_after(deal) & set(side),
        Why.GIVE_UP: lambda: not winners_after(deal.apply(card)) & set(side),
        Why.DISCARD: lambda: not leads and card == held[-1] and void() and own,
        Why.OPEN_DISCARD: lambda: not leads and card == held[-1] and void() and not own,
        Why.PARTNER_WINNING: lambda: best == partner != view.seat and not leads and lowest,
        Why.OWN_CARD_WINNING: lambda: best == view.seat and not leads and lowest and not own,
        Why.LEAVE_TO_SIDE: lambda: best == partner and not leads,
        Why.MUST_OVERTAKE: lambda: best == partner and tuple(ahead) == view.legal and lowest,
        Why.SIDE_PLAYS_AGAIN: lambda: not leads and partner in later,
        Why.RETURN_LEAD: lambda: (
            not table
            and not both
            and (partner, suit) in [(trick.leader, trick.cards[0][0]) for trick in deal.tricks]
        ),
        Why.PARTNER_MAY_RUFF: lambda: (
            not table and suit != trump and not of_suit(deal.hands[partner], suit)
        ),
        Why.OTHER_HAND_RUFFS: lambda: (
            both
            and not table
            and not of_suit(deal.hands[partner], suit)
            and of_suit(deal.hands[partner], trump)
        ),
        Why.OTHER_HAND_HIGHER: lambda: (
            both and not table and max(higher(theirs), key=RANK.get) in deal.hands[partner]
        ),
        Why.OPEN_CANNOT_BEAT: lambda: (
            leads and defends and deal.open_seat in later and not beats_it(deal.open_seat)
        ),
        Why.KEEP_ZERO: lambda: not leads and bids[seat] == 0 == tricks,
        Why.STAY_SAFE: lambda: (
            not leads
            and points(seat, 0) > 0
            and points(seat, reason.number - tricks) < 0 < points(seat, reason.number - tricks - 1)
        ),
        Why.SHED_HIGH: lambda: not leads and full(seat) and not lowest,
        Why.MAY_BE_BEATEN: lambda: (
            full(seat) and later and (higher(theirs) or (suit != trump and of_suit(theirs, trump)))
        ),
        Why.MUST_WIN: lambda: all(wins(seat, played=c) for c in view.legal),
        Why.LEAVE_TO_ZERO: lambda: not leads and bids[best] == 0 and full(best),
        Why.LEAVE_TO_FULL: lambda: not leads and full(best),
        Why.UNDER_ZERO: lambda: (
            lowest and higher(theirs) and any(bids[who] == 0 and full(who) for who in later)
        ),
    }
    return claims[reason.why]()


def is_true_before_play(deal, view, move, reason):
    ruleset, seat, hand, number = deal.ruleset, view.seat, view.hand, reason.number
    side, after, held = ruleset.side_of(seat), deal.apply(move), of_suit(hand, move[0])
    rivals = [total for who, total in enumerate(view.totals) if who not in side]
    bids, every = [int(bid) for bid in view.legal if bid.isdigit()], ruleset.hand_size

    def failing():
        return min(-score(ruleset, bid, bid - 1, bid) for bid in bids)

    def safe():
        return [took for took in range(every + 1) if score(ruleset, int(move), took, None) > 0]

    def slam():
        tricks = tuple(every * (who == seat) for who in range(ruleset.seats))
        return slam_winners(
            ruleset, DealResult(after.declarer, after.contract, "S", (), tricks, ())
        )

    claims = {
        Why.HAND_WORTH: lambda: int(move) <= number <= every and len(side) == 1,
        Why.SIDE_WORTH: lambda: int(move) <= number <= every and len(side) == 2,
        Why.BID_ONE: lambda: (
            move == "1" and len({score(ruleset, bid, every, bid) for bid in bids}) == 1
        ),
        Why.BID_TO_CATCH_UP: lambda: view.totals[seat] < max(rivals) and not ruleset.fixed_trump,
        Why.BID_BOLDLY: lambda: int(move) > number and not ruleset.fixed_trump,
        Why.BID_LOWEST: lambda: int(move) == min(bids),
        Why.BID_SLAM: lambda: slam() == side,
        Why.BID_ZERO: lambda: (
            move == "0" and number == score(ruleset, 0, 0, None) == -score(ruleset, 0, 1, None)
        ),
        Why.BID_RANGE: lambda: safe() == list(range(reason.fewest, reason.most + 1)),
        Why.BID_AT_LEAST: lambda: safe() == list(range(reason.fewest, every + 1)),
        Why.PASS_WEAK: lambda: number < min(bids),
        Why.PASS_AS_DEALER: lambda: (after.declarer, after.contract) == (seat, number),
        Why.PASS_TO_FIRST: lambda: (after.declarer, after.contract) == (deal.calls[0].seat, number),
        Why.PASS_FOR_PARTNER: lambda: highest_call(deal.calls)[0] in set(side) - {seat},
        Why.PASS_AHEAD: lambda: view.totals[seat] > max(rivals) and number == failing(),
        Why.PASS_RISK: lambda: number == failing(),
        Why.LONGEST_SUIT: lambda: move == max("SHDC", key=lambda suit: len(of_suit(hand, suit))),
        Why.TRUMP_WORTH: lambda: 0 <= number <= every,
        Why.BURY_LAST: lambda: (
            not of_suit((*after.hands[seat], *deal.kitty * (not deal.kitty_taken)), move[0])
            and of_suit(after.hands[seat], deal.trump)
        ),
        Why.BURY_SHORT: lambda: move[0] != deal.trump and of_suit(hand, deal.trump),
        Why.BURY_LOW: lambda: move == held[-1] != held[0],
        Why.BURY_UNSEEN: lambda: not perspective(Match(1, after), (seat + 1) % 3).buried,
    }
    return claims[reason.why]()


def test_every_reason_is_given_and_is_true_under_any_house_rules():
    given = {}
    for deal, view in positions(24):
        is_true = is_true_of_card if view.phase is Phase.PLAY else is_true_before_play
        for move in view.legal:
            reason = reason_for(view, move)
            given[reason.why] = view, move, ()
            assert is_true(deal, view, move, reason), (reason, move, view, deal.hands)
        if view.phase is Phase.BURY and view.buried_count < 3:
            move, *others = chosen = Random(str(view.hand)).sample(
                view.hand[-6:], 4 - view.buried_count
            )
            why, kept = (
                reason_for(view, move, others).why,
                [c for c in view.hand if c not in chosen],
            )
            given[why] = view, move, others
            if why is Why.BURY_A_SUIT:
                assert view.trump in {card[0] for card in kept} < {card[0] for card in view.hand}
            if why is Why.BURY_THE_LOWEST:
                assert all(
                    of_suit(view.hand, s)[: len(of_suit(kept, s))] == of_suit(kept, s)
                    for s in SUITS
                )
    assert set(given) == set(Why) == set(SENTENCES)
    languages = dict(settings.LANGUAGES)
    for view, move, others in given.values():
        sentences = {reason_html(view, move, language, others) for language in languages}
        assert len(sentences) == len(languages)


def test_an_illegal_move_has_no_reason():
    with pytest.raises(ValueError, match="cannot make"):
        reason_for(bidding(CLASSIC, "AKQJ.432.432.432"), "pass")
