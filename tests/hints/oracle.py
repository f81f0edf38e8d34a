"""What each sentence of a hint claims, held to the real hands and to what the rules then do.

It uses none of the code that chooses the sentences, and none of `tables.certainty`.
"""

from functools import cache

from tables.bots.reasons import Fact, Versus, Why
from tables.perspective import perspective
from tables.rules.bidding import binding_bids, highest_call
from tables.rules.cards import DECK, RANK, of_suit
from tables.rules.match import Match, slam_winners
from tables.rules.scoring import DealResult, score, side_tricks

# Playing out every line takes too long with more cards in a hand.
MOST_PLAYED_OUT = 4


def winners_after(deal):
    """Who can take the trick on the table, over every legal way to finish it."""
    if not deal.trick.cards:
        return {deal.trick.leader}
    return {seat for card in deal.legal() for seat in winners_after(deal.apply(card))}


def can_force(deal, viewer, is_reached):
    """Whether the viewer's choices reach a result in this layout, whatever the others play."""
    if deal.result:
        return is_reached(deal.result.scores)
    lines = (can_force(deal.apply(card), viewer, is_reached) for card in deal.legal())
    return any(lines) if deal.chooser == viewer or deal.to_act == viewer else all(lines)


def card_claims(deal, view, advice, said):
    ruleset, seat, trump, table = deal.ruleset, deal.to_act, deal.trump, deal.trick.cards
    (card,), other = advice.moves, advice.other and advice.other.move
    suit, hand, side = card[0], deal.hands[seat], ruleset.side_of(seat)
    named, number, led = said.card, said.number, (*table, card)[0][0]
    partner = next((each for each in side if each != seat), None)
    rivals = [each for each in range(ruleset.seats) if each not in side]
    later = [ruleset.seat_after(seat, step) for step in range(1, ruleset.seats - len(table))]
    best, top = (deal.trick.winner(trump), deal.trick.best_card(trump)) if table else (None, None)
    own, both = seat == view.seat, deal.open_seat is not None and view.seat == deal.declarer
    bids = binding_bids(ruleset, deal.calls, deal.declarer, deal.contract)
    defends, tricks = bids[seat] is None, side_tricks(ruleset, deal.taken, seat)
    held, kept = of_suit(hand, suit), [c for c in hand if c != card]
    ahead = [c for c in view.legal if deal.trick.with_card(c).best_card(trump) == c]
    leads, lowest = card in ahead, card == of_suit(view.legal, suit)[-1]

    def cards_of(seats):
        return [c for who in seats for c in deal.hands[who]]

    theirs = cards_of(set(range(ruleset.seats)) - {seat})
    not_mine = cards_of(
        set(range(ruleset.seats)) - {seat, view.seat, deal.open_seat if both else seat}
    )
    # A defender cannot tell a buried card from one that is held.
    unseen = [c for c in deal.buried if view.seat != deal.declarer]
    out, unplayed = theirs + unseen, sorted(not_mine + unseen, key=DECK.index)

    def higher(cards, than=card):
        return [c for c in of_suit(cards, than[0]) if RANK[c] > RANK[than]]

    def alike(one, two=card):
        live = [*theirs, top] if top else theirs
        return one[0] == two[0] and higher(live, one) == higher(live, two)

    @cache
    def wins(*seats, played=card):
        return winners_after(deal.apply(played)) <= set(seats)

    def points(who, more):
        taken = side_tricks(ruleset, deal.taken, who) + more
        return score(ruleset, bids[who], taken, deal.contract)

    def saves(who=seat, more=1):
        return points(who, more - 1) < 0 <= points(who, more)

    def full(who):
        return points(who, 1) < 0 < points(who, 0)

    def lacks(who, *suits):
        return not any(of_suit(deal.hands[who], each) for each in suits)

    def beats_it(who):
        """With any card that follows suit, if it can."""
        cards, trick = of_suit(deal.hands[who], led) or deal.hands[who], deal.trick.with_card(card)
        return any(trick.with_card(c).best_card(trump) == c for c in cards)

    def secures(played, goal=advice.reason.why):
        def is_reached(scores):
            return scores[deal.declarer] < 0 if goal is Why.SURE_TO_DEFEAT else scores[seat] >= 0

        return len(hand) > MOST_PLAYED_OUT or can_force(deal.apply(played), view.seat, is_reached)

    def thrown():
        return not leads and suit not in (led, trump)

    def guarded():
        return named in kept and higher(out, named) and named == of_suit(hand, named[0])[0]

    def may_ruff():
        return suit != trump and of_suit(hand, trump) and of_suit(out, suit)

    return {
        Why.ONLY_CARD: lambda: view.legal == (card,),
        Why.ALL_ALIKE: lambda: all(map(alike, view.legal)),
        Why.FIRST_TRICK: lambda: wins(seat) and defends and saves() and not tricks,
        Why.ESCAPES_PENALTY: lambda: wins(*side) and defends and saves(),
        Why.MAKES_BID: lambda: wins(seat) and saves() and points(seat, len(hand)) > 0,
        Why.MAKES_CONTRACT: lambda: wins(*side) and not defends and saves() and partner is not None,
        Why.REACHES_BID: lambda: wins(seat) and tricks + 1 == bids[seat],
        Why.DEFEATS_CONTRACT: lambda: wins(*side) and defends and saves(deal.declarer, len(hand)),
        Why.SURE_OF_BID: lambda: not defends and secures(card),
        Why.SURE_TO_ESCAPE: lambda: defends and points(seat, 0) < 0 and secures(card),
        Why.SURE_TO_DEFEAT: lambda: defends and secures(card),
        Why.SURE_WINNER: lambda: wins(seat),
        Why.SIDE_WINNER: lambda: wins(*side) and partner is not None,
        Why.TOP_TRUMP: lambda: suit == trump and not table and wins(seat) and of_suit(out, trump),
        Why.DRAW_TRUMPS: lambda: suit == trump and of_suit(out, trump) and not table,
        Why.TOP_CARD: lambda: leads and not higher(theirs) and said.suit == suit != trump,
        Why.LAST_OF_SUIT: lambda: not table and not of_suit(theirs, said.suit),
        Why.FORCE_OUT: lambda: higher(out) and named in kept and alike(named),
        Why.FORCE_TRUMP: lambda: (
            not table and ruleset.duties.must_trump and any(lacks(who, suit) for who in rivals)
        ),
        Why.SHORTEN: lambda: may_ruff() and len(of_suit(kept, said.suit)) == 1,
        Why.EMPTY_SUIT: lambda: may_ruff() and of_suit(hand, said.suit) == (card,),
        Why.KEEP_WINNER: lambda: named in higher(kept) and not higher(theirs, named),
        Why.LONG_SUIT: lambda: not table and number == len(held) >= 4,
        Why.WAIT_WITH: lambda: not table and guarded() and said.suit == named[0] != suit,
        Why.LEAD_LOW: lambda: not table and named in higher(kept) and higher(out),
        Why.KEEP_OTHERS: lambda: not table and named in kept and higher(out),
        Why.CHEAPEST_WINNER: lambda: not later and card == ahead[-1],
        Why.BEAT_CHEAPLY: lambda: leads and named == top and alike(ahead[-1]),
        Why.MUST_BEAT: lambda: (
            named == top and view.legal == tuple(ahead) != held and alike(ahead[-1])
        ),
        Why.PLAY_HIGH: lambda: leads and higher([card], ahead[-1]),
        Why.RUFF: lambda: leads and suit == trump and lacks(view.seat, said.suit) and own,
        Why.OPEN_RUFF: lambda: leads and suit == trump and lacks(deal.open_seat, said.suit),
        Why.RUFF_HIGH: lambda: (
            suit == trump != led and set(later) & set(rivals) and higher(out, ahead[-1])
        ),
        Why.OVERRUFF: lambda: leads and named == top and top[0] == trump,
        Why.DUCK: lambda: not leads and named in ahead,
        Why.CANNOT_WIN: lambda: not ahead and named == top and alike(held[-1]),
        Why.KEEP_LOW: lambda: not ahead and named in kept and higher([card], named),
        Why.DISCARD: lambda: thrown() and named in kept and higher(out),
        Why.KEEP_TRUMPS: lambda: thrown() and of_suit(kept, trump) and higher(out),
        Why.THROW_EQUAL: lambda: thrown() and named in kept and alike(named),
        Why.THROW_STRANDED: lambda: thrown() and not of_suit(theirs, said.suit),
        Why.THROW_RUFFABLE: lambda: (
            thrown() and any(lacks(who, suit) for who in rivals) and of_suit(out, trump)
        ),
        Why.THROW_A_WINNER: lambda: thrown() and not any(higher(theirs, c) for c in hand),
        Why.KEEP_GUARD: lambda: thrown() and guarded() and len(of_suit(kept, named[0])) > 1,
        Why.GIVE_UP: lambda: thrown() and named in kept,
        Why.PARTNER_WINNING: lambda: best == partner != view.seat and lowest and named == top,
        Why.OWN_CARD_WINNING: lambda: best == view.seat and lowest and not own and named == top,
        Why.LEAVE_TO_SIDE: lambda: best == partner and not leads,
        Why.MUST_OVERTAKE: lambda: best == partner and tuple(ahead) == view.legal and lowest,
        Why.SIDE_PLAYS_AGAIN: lambda: (
            not leads and partner in later and (higher(out, named) or named[0] != trump)
        ),
        Why.RETURN_LEAD: lambda: (
            not table
            and not both
            and (partner, suit) in [(trick.leader, trick.cards[0][0]) for trick in deal.tricks]
        ),
        Why.PARTNER_MAY_RUFF: lambda: not table and suit != trump and lacks(partner, said.suit),
        Why.OTHER_HAND_RUFFS: lambda: (
            both and not table and lacks(partner, said.suit) and not lacks(partner, trump)
        ),
        Why.OTHER_HAND_HIGHER: lambda: (
            both and named in higher(deal.hands[partner]) and not higher(theirs, named)
        ),
        Why.OPEN_CANNOT_BEAT: lambda: (
            leads and defends and deal.open_seat in later and not beats_it(deal.open_seat)
        ),
        Why.KEEP_ZERO: lambda: not leads and bids[seat] == 0 == tricks,
        Why.STAY_SAFE: lambda: (
            not leads
            and points(seat, 0) > 0
            and points(seat, number - tricks) < 0 < points(seat, number - tricks - 1)
        ),
        Why.SHED_HIGH: lambda: not leads and full(seat) and not lowest,
        Why.SHED_EARLY: lambda: not leads and not lowest and points(seat, len(hand)) < 0,
        Why.AVOID_MORE: lambda: (
            later and higher(theirs) and points(seat, len(hand)) < 0 < points(seat, 0)
        ),
        Why.MAY_BE_BEATEN: lambda: (
            full(seat) and later and (higher(theirs) or (suit != trump and of_suit(theirs, trump)))
        ),
        Why.MUST_WIN: lambda: all(wins(seat, played=c) for c in view.legal),
        Why.LEAVE_TO_ZERO: lambda: not leads and bids[best] == 0 and full(best),
        Why.LEAVE_TO_FULL: lambda: not leads and full(best),
        Why.UNDER_ZERO: lambda: (
            lowest and higher(theirs) and any(bids[who] == 0 and full(who) for who in later)
        ),
        Fact.MUST_FOLLOW: lambda: said.suit == led and table and view.legal == held,
        Fact.MUST_BEAT: lambda: named == top and tuple(ahead) == view.legal != held,
        Fact.MUST_TRUMP: lambda: ruleset.duties.must_trump and lacks(seat, led) and suit == trump,
        Fact.TRUMP_BARRED: lambda: not lacks(seat, trump) and not of_suit(view.legal, trump),
        Fact.VOID: lambda: said.seat in rivals and lacks(said.seat, said.suit),
        Fact.VOID_OF_BOTH: lambda: said.seat in rivals and lacks(said.seat, said.suit, trump),
        Fact.TRUMPS_OUT: lambda: number == len(of_suit(not_mine, trump)) > 0,
        Fact.TRUMPS_OUT_AT_MOST: lambda: unseen and number == len(of_suit(unplayed, trump)),
        Fact.NO_TRUMPS_OUT: lambda: all(lacks(who, trump) for who in rivals),
        Fact.HIGHER_OUT: lambda: named in hand and list(said.above) == higher(unplayed, named),
        Fact.NONE_HIGHER_OUT: lambda: said.suit == suit and not higher(not_mine),
        Fact.NEED: lambda: not defends and saves(seat, number) and said.most == len(hand),
        Fact.NEED_TO_ESCAPE: lambda: defends and saves(seat, number),
        Fact.DECLARER_NEEDS: lambda: (
            said.seat == deal.declarer and saves(said.seat, number) and said.most == len(hand)
        ),
        Fact.BID_IS_SAFE: lambda: not defends and secures(card, Why.SURE_OF_BID),
        Fact.ROOM: lambda: number and points(seat, number + 1) < 0 < points(seat, number),
        Fact.BID_ZERO: lambda: bids[said.seat] == 0 and full(said.seat),
        Fact.RIVAL_IS_FULL: lambda: said.seat == best and full(best),
        # It may fail only in another layout. `test_certainty.py` tries them all.
        Versus.NOT_SURE: lambda: advice.reason.why in SETTLED and secures(card, goal_of(deal)),
        Versus.ALSO_SURE: lambda: advice.reason.why in SETTLED and secures(other, goal_of(deal)),
        Versus.UNWANTED_TRICK: lambda: (
            other in ahead and points(seat, len(hand)) < 0 < points(seat, 0)
        ),
        Versus.LEAVES_TRICK: lambda: other not in ahead and (said.seat, named) == (best, top),
        Versus.WINS_DEARER: lambda: wins(*side) and wins(*side, played=other) and higher([other]),
        Versus.WINS_CHEAPER: lambda: wins(*side, played=other) and higher([named], other),
        Versus.WINS_NOW: lambda: wins(*side, played=other),
        Versus.WINS_TOO: lambda: wins(*side) and wins(*side, played=other),
        Versus.CAN_WAIT: lambda: other[0] == trump and not higher(cards_of(rivals), other),
        Versus.MAY_BE_TRUMPED: lambda: (
            said.seat in later
            and said.suit == (*table, other)[0][0]
            and lacks(said.seat, said.suit)
            and of_suit(out, trump)
        ),
        Versus.TOP_BUT_TRUMPS: lambda: (
            other in ahead
            and not higher(cards_of(set(later) & set(rivals)), other)
            and of_suit(out, trump)
        ),
        Versus.LOSES_TO: lambda: other in ahead and later and said.above[0] in higher(out, other),
        Versus.SPENDS_HIGHER: lambda: later and higher([other]),
        Versus.SPENDS_TRUMP: lambda: other[0] == trump != suit and (later or other not in ahead),
        Versus.LEADS_AWAY: lambda: not table and named in higher(hand, other) and guarded(),
        Versus.WASTES: lambda: other not in ahead and not leads and higher([other], named),
        Versus.KEEPS_HIGHER: lambda: other not in ahead and not leads and higher([named], other),
        Versus.THROWS_WINNER: lambda: other not in ahead and not higher(theirs, other),
        Versus.UNGUARDS: lambda: (
            named in higher(hand, other)
            and len(of_suit(hand, other[0])) - 2 < len(higher(out, named))
        ),
        Versus.WORTH_KEEPING: lambda: (
            other not in ahead and len(higher(theirs, other)) < len(higher(out))
        ),
        Versus.LOSER_TOO: lambda: other not in ahead and said.above[0] in higher(out, other),
    }


SETTLED = {
    *(Why.SURE_OF_BID, Why.SURE_TO_ESCAPE, Why.SURE_TO_DEFEAT, Why.MAKES_BID, Why.MAKES_CONTRACT),
    *(Why.REACHES_BID, Why.FIRST_TRICK, Why.ESCAPES_PENALTY, Why.DEFEATS_CONTRACT),
}


def goal_of(deal):
    ruleset, side = deal.ruleset, deal.ruleset.side_of(deal.to_act)
    defends = ruleset.bidding.auction and deal.declarer not in side
    missing = ruleset.scoring.defenders_need - side_tricks(ruleset, deal.taken, deal.to_act)
    at_risk = 0 < missing <= len(deal.hands[deal.to_act])
    return Why.SURE_TO_DEFEAT if defends and not at_risk else Why.SURE_OF_BID


def claims_before_play(deal, view, advice, said):
    ruleset, seat, hand, number = deal.ruleset, view.seat, view.hand, said.number
    move, other, named = advice.moves[0], advice.other and advice.other.move, said.card
    side, after, every = ruleset.side_of(seat), deal.apply(move), ruleset.hand_size
    lead = view.totals[seat] - max(t for who, t in enumerate(view.totals) if who not in side)
    bids = [int(bid) for bid in view.legal if bid.isdigit()]
    holder, highest = highest_call(deal.calls) or (None, 0)
    kept = [card for card in hand if card not in advice.moves]

    def points(bid, tricks):
        return score(ruleset, int(bid), tricks, int(bid))

    def safe():
        return [took for took in range(every + 1) if points(move, took) > 0]

    def slam():
        tricks = tuple(every * (who == seat) for who in range(ruleset.seats))
        result = DealResult(after.declarer, after.contract, "S", (), tricks, ())
        return slam_winners(ruleset, result)

    def staked(bid):
        return number == points(bid, int(bid)) == -points(bid, 0 if int(bid) else 1)

    def chance_of(bid):
        return said.bid == int(bid) and 0 < said.chance < 100

    def same_pay(*these):
        return len({points(bid, every) for bid in these}) == 1

    def holding(suit):
        return (number, named) == (len(of_suit(hand, suit)), of_suit(hand, suit)[0])

    def if_all_pass():
        ended = deal
        while ended.phase == "bid":
            ended = ended.apply("pass")
        return ended.declarer, ended.contract

    return {
        Why.HAND_WORTH: lambda: int(move) - 1 <= number <= every and len(side) == 1,
        Why.SIDE_WORTH: lambda: int(move) - 1 <= number <= every and len(side) == 2,
        Why.BID_ONE: lambda: move == "1" and same_pay(*bids),
        Why.BID_TO_DECLARE: lambda: highest_call(after.calls) == (seat, int(move)),
        Why.BID_TO_CATCH_UP: lambda: lead < 0 and number < int(move) and not ruleset.fixed_trump,
        Why.BID_BOLDLY: lambda: number < int(move) and highest_call(after.calls)[0] == seat,
        Why.BID_NEEDLESS: lambda: highest_call(after.calls)[0] != seat and same_pay(1, move),
        Why.BID_SLAM: lambda: slam() == side,
        Why.BID_ZERO: lambda: move == "0" and staked(0),
        Why.BID_RANGE: lambda: safe() == list(range(said.fewest, said.most + 1)),
        Why.BID_AT_LEAST: lambda: safe() == list(range(said.fewest, every + 1)),
        Why.PASS_WEAK: lambda: number < said.bid == min(bids),
        Why.PASS_AS_DEALER: lambda: (after.declarer, after.contract) == (seat, number),
        Why.PASS_TO_FIRST: lambda: (after.declarer, after.contract) == (deal.calls[0].seat, number),
        Why.PASS_FOR_PARTNER: lambda: holder in set(side) - {seat} and said.bid == highest,
        Why.PASS_AHEAD: lambda: lead > 0 and said.bid == min(bids),
        Why.PASS_RISK: lambda: said.bid == min(bids) <= number,
        Why.LONGEST_SUIT: lambda: (
            move == max("SHDC", key=lambda suit: len(of_suit(hand, suit)))
            and said.bid == deal.contract
        ),
        Why.TRUMP_WORTH: lambda: 0 <= number <= every and said.bid == deal.contract,
        Why.BURY_A_SUIT: lambda: (
            of_suit(hand, said.suit) and not of_suit(kept, said.suit) and of_suit(kept, deal.trump)
        ),
        Why.BURY_SHORT: lambda: said.suit != deal.trump and len(of_suit(kept, said.suit)) == number,
        Why.BURY_THE_LOWEST: lambda: all(
            of_suit(hand, s)[: len(of_suit(kept, s))] == of_suit(kept, s) for s in "SHDC"
        ),
        Why.BURY_UNSEEN: lambda: not perspective(Match(1, after), (seat + 1) % 3).buried,
        Fact.CHANCE: lambda: chance_of(move),
        Fact.CHANCE_OF_NEEDED: lambda: move == "pass" and chance_of(min(bids)),
        Fact.SAME_PAY: lambda: same_pay(*bids),
        Fact.LOWEST_BID: lambda: int(move) == min(bids),
        Fact.DEFENDERS_SCORE: lambda: score(ruleset, None, 3, 8) > score(ruleset, None, 2, 8) > 0,
        Fact.STAKE: lambda: staked(move),
        Fact.HOLDING: lambda: holding(move),
        Fact.TRUMPS_KEPT: lambda: number == len(of_suit(kept, deal.trump)),
        Fact.KITTY_TO_COME: lambda: not deal.kitty_taken,
        Versus.COST: lambda: staked(other),
        Versus.CHANCE_AND_COST: lambda: chance_of(other) and staked(other),
        Versus.CHANCE_FOR_POINTS: lambda: chance_of(other) and staked(other),
        Versus.CHANCE_SAME_PAY: lambda: chance_of(other) and same_pay(move, other),
        Versus.CHANCE_OUTBID: lambda: (
            chance_of(other)
            and highest < int(other) < int(move)
            and deal.apply(other).phase == "bid"
        ),
        Versus.CHANCE_NO_TRUMP: lambda: chance_of(other) and int(other) <= max(highest, 1),
        Versus.CHANCE_FOR_TRUMP: lambda: chance_of(other) and int(other) > highest,
        Versus.LEAVES_CONTRACT: lambda: other == "pass" and (said.seat, said.bid) == if_all_pass(),
        Versus.FORCED_ON_YOU: lambda: (seat, said.bid) == if_all_pass(),
        Versus.LEAVES_AUCTION: lambda: other == "pass",
        Versus.FEWER_TRICKS: lambda: number < advice.reason.number,
        Versus.HOLDING: lambda: holding(other),
        Versus.BURIES_HIGHER: lambda: named in advice.moves and RANK[other] > RANK[named],
        Versus.KEEPS_SUIT: lambda: named[0] == said.suit and not of_suit(kept, said.suit),
        Versus.SHORTENS_OTHER: lambda: named[0] != said.suit == other[0],
    }
