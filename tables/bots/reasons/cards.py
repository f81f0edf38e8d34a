"""Reasons for playing a card. Those that touch a score come first, and then a partner."""

from tables.bots.reasons.turn import Turn
from tables.bots.reasons.why import Explanation, Why
from tables.perspective import Perspective
from tables.rules.cards import RANK, Card, of_suit

# "You have none" would be false of a declarer whose own hand has some.
_FROM_THE_OPEN_HAND = {Why.RUFF: Why.OPEN_RUFF, Why.DISCARD: Why.OPEN_DISCARD}


def for_card(view: Perspective, card: Card) -> Explanation:
    if len(view.legal) == 1:
        return Explanation(Why.ONLY_CARD, card[0])
    turn = Turn(view)
    why = _for_a_limit(turn, card) or _for_a_score(turn, card) or _for_a_partner(turn, card)
    if why is None and turn.takes_the_lead(card):
        why = (_for_winner if view.trick.cards else _for_lead)(turn, card)
    why = why or _for_loser(turn, card)
    if turn.seat != view.seat:
        why = _FROM_THE_OPEN_HAND.get(why, why)
    return Explanation(why, card[0], turn.safe_tricks_of(turn.seat).stop)


def _for_a_limit(turn: Turn, card: Card) -> Why | None:
    """Where too many tricks fail a bid: the seat's own, or a rival's."""
    view, seat = turn.view, turn.seat
    safe, tricks, legal = turn.safe_tricks_of(seat), turn.tricks_of(seat), view.legal
    if turn.takes_the_lead(card):
        if turn.is_full(seat) and turn.may_beat(card):
            return Why.MAY_BE_BEATEN
        if turn.is_full(seat) and not any(map(turn.may_beat, legal)):
            return Why.MUST_WIN if all(map(turn.takes_the_lead, legal)) else None
        zeros = [who for who in turn.later if turn.bids[who] == 0 and turn.is_full(who)]
        lowest = card == of_suit(legal, card[0])[-1] and view.ruleset.duties.must_beat
        follows = (view.trick.cards or (card,))[0][0] == card[0]
        return Why.UNDER_ZERO if zeros and lowest and follows and turn.above(card, *zeros) else None
    if turn.is_full(seat) and any(RANK[c] < RANK[card] for c in of_suit(legal, card[0])):
        return Why.SHED_HIGH
    if tricks in safe and safe.stop <= tricks + len(turn.hand):
        return Why.KEEP_ZERO if turn.bids[seat] == 0 else Why.STAY_SAFE
    if turn.winner is not None and turn.is_full(turn.winner):
        return Why.LEAVE_TO_ZERO if turn.bids[turn.winner] == 0 else Why.LEAVE_TO_FULL
    return None


def _for_a_score(turn: Turn, card: Card) -> Why | None:
    """A trick that is sure, and that settles a bid or a penalty."""
    view, seat, alone = turn.view, turn.seat, turn.partner is None
    if not turn.takes_the_lead(card) or set(turn.may_beat(card)) & set(turn.rivals):
        return None
    tricks, bid = turn.tricks_of(seat) + 1, turn.bids[seat]
    if tricks == bid:
        if view.ruleset.scoring.over_limit:
            return Why.REACHES_BID
        return Why.MAKES_BID if alone else Why.MAKES_CONTRACT
    if bid is not None or view.declarer is None:
        return None
    if tricks == view.ruleset.scoring.defenders_need:
        return Why.FIRST_TRICK if alone and tricks == 1 else Why.ESCAPES_PENALTY
    needs_the_rest = turn.tricks_of(view.declarer) + len(turn.hand) == view.contract
    return Why.DEFEATS_CONTRACT if needs_the_rest else None


def _for_a_partner(turn: Turn, card: Card) -> Why | None:
    view, partner = turn.view, turn.partner
    if partner is None:
        return None
    lowest = card == of_suit(view.legal, card[0])[-1]
    if not turn.takes_the_lead(card):
        if turn.winner == partner and lowest:
            own = partner == view.seat
            return Why.OWN_CARD_WINNING if own else Why.PARTNER_WINNING
        if turn.winner == partner:
            return Why.LEAVE_TO_SIDE
        return Why.SIDE_PLAYS_AGAIN if partner in turn.later else None
    if turn.winner == partner and lowest and all(map(turn.takes_the_lead, view.legal)):
        return Why.MUST_OVERTAKE
    threats = turn.may_beat(card)
    if not view.trick.cards and threats and (why := _for_lead_to_partner(turn, card, partner)):
        return why
    if threats == [partner]:
        return Why.SIDE_WINNER
    open_to_come = view.open_seat in turn.rivals and view.open_seat in turn.later
    if open_to_come and threats and view.open_seat not in threats and turn.above(card):
        return Why.OPEN_CANNOT_BEAT
    return None


def _for_lead_to_partner(turn: Turn, card: Card, partner: int) -> Why | None:
    view, suit = turn.view, card[0]
    if not turn.out(suit, partner) and turn.out(view.trump, partner):
        return Why.OTHER_HAND_RUFFS if turn.plays_both_hands else Why.PARTNER_MAY_RUFF
    if turn.plays_both_hands:
        # The higher card has the higher bit.
        has_the_top = turn.above(card, partner) > turn.above(card, *turn.rivals)
        return Why.OTHER_HAND_HIGHER if has_the_top else None
    led_before = any(trick.leader == partner and trick.cards[0][0] == suit for trick in view.tricks)
    return Why.RETURN_LEAD if led_before and turn.above(card) else None


def _for_lead(turn: Turn, card: Card) -> Why:
    suit, sure, held = card[0], not turn.may_beat(card), of_suit(turn.hand, card[0])
    if suit == turn.view.trump and turn.out(suit, *turn.rivals):
        if not sure:
            return Why.DRAW_TRUMPS
        return Why.TOP_TRUMP if card == held[0] else Why.SURE_WINNER
    if sure:
        return Why.SURE_WINNER
    if not (higher := turn.above(card)):
        return Why.TOP_CARD if turn.out(suit) else Why.LAST_OF_SUIT
    in_sequence = any(c != card and turn.above(c) == higher for c in held)
    if in_sequence and higher.bit_count() <= 2 and turn.above(card, *turn.rivals):
        return Why.FORCE_OUT
    if not turn.above(held[0]):
        return Why.KEEP_WINNER
    if _shortens(turn, card):
        return Why.SHORTEN
    if card == held[-1] != held[0]:
        return Why.LEAD_LOW
    return Why.PLAY_HIGH if held == turn.hand else Why.KEEP_OTHERS


def _for_winner(turn: Turn, card: Card) -> Why:
    view = turn.view
    if card[0] != view.trick.cards[0][0]:
        return Why.OVERRUFF if of_suit(view.trick.cards, view.trump) else Why.RUFF
    cheapest = not any(RANK[c] < RANK[card] and turn.takes_the_lead(c) for c in view.legal)
    if not turn.may_beat(card):
        return Why.CHEAPEST_WINNER if cheapest and not turn.later else Why.SURE_WINNER
    if not turn.above(card):
        return Why.TOP_CARD
    return Why.BEAT_CHEAPLY if cheapest else Why.PLAY_HIGH


def _for_loser(turn: Turn, card: Card) -> Why:
    view, held = turn.view, of_suit(turn.hand, card[0])
    if card[0] not in (view.trick.cards[0][0], view.trump):
        if _shortens(turn, card):
            return Why.SHORTEN
        return Why.DISCARD if card == held[-1] and turn.above(card) else Why.GIVE_UP
    if any(map(turn.takes_the_lead, view.legal)):
        return Why.DUCK if turn.above(card) or not turn.out(card[0]) else Why.GIVE_UP
    return Why.CANNOT_WIN if card == held[-1] else Why.GIVE_UP


def _shortens(turn: Turn, card: Card) -> bool:
    hand, trump = turn.hand, turn.view.trump
    short = len(of_suit(hand, card[0])) <= 2 and len(hand) > 3
    return short and card[0] != trump and bool(of_suit(hand, trump))
