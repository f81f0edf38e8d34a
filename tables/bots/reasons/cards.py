"""The idea behind a card. Those that touch a score come first, and then a partner."""

from tables.bots.reasons.turn import Turn, named
from tables.bots.reasons.why import Explanation, Why
from tables.rules.cards import RANK, SUITS, Card, of_suit

_LONG_SUIT = 4


def for_card(turn: Turn, card: Card) -> Explanation:
    view = turn.view
    if len(view.legal) == 1:
        return Explanation(Why.ONLY_CARD, card[0])
    found = _for_a_limit(turn, card) or _for_a_score(turn, card) or _for_a_partner(turn, card)
    if found is None and not view.trick.cards:
        found = _for_lead(turn, card)
    elif found is None and turn.takes_the_lead(card):
        found = _for_winner(turn, card)
    elif found is None:
        follows = card[0] in (turn.led(card), turn.trump)
        found = _for_loser(turn, card) if follows else _for_discard(turn, card)
    return Explanation(found, card[0]) if isinstance(found, Why) else found


def _naming(why: Why, card: Card) -> Explanation:
    return Explanation(why, card[0], card=card)


def _for_a_limit(turn: Turn, card: Card) -> Why | Explanation | None:
    """Where too many tricks fail a bid: the seat's own, or a rival's."""
    view, seat, legal = turn.view, turn.seat, turn.view.legal
    if turn.takes_the_lead(card):
        if turn.is_full(seat) and turn.may_beat(card):
            return Why.MAY_BE_BEATEN
        if turn.is_full(seat) and not any(map(turn.may_beat, legal)):
            return Why.MUST_WIN if all(map(turn.takes_the_lead, legal)) else None
        zeros = [who for who in turn.later if turn.bids[who] == 0 and turn.is_full(who)]
        lowest = card == of_suit(legal, card[0])[-1] and view.ruleset.duties.must_beat
        follows = turn.led(card) == card[0]
        if zeros and lowest and follows and turn.above(card, *zeros):
            return Why.UNDER_ZERO
        beatable = follows and turn.later and turn.above(card, *turn.later)
        return Why.AVOID_MORE if turn.has_enough() and beatable else None
    if turn.is_full(seat) and not turn.is_lowest(card):
        return Why.SHED_HIGH
    if turn.may_overshoot() and not turn.is_lowest(card):
        return Why.SHED_EARLY
    if turn.has_enough():
        why = Why.KEEP_ZERO if turn.bids[seat] == 0 else Why.STAY_SAFE
        return Explanation(why, card[0], turn.safe_tricks_of(seat).stop)
    if turn.winner is not None and turn.is_full(turn.winner):
        return Why.LEAVE_TO_ZERO if turn.bids[turn.winner] == 0 else Why.LEAVE_TO_FULL
    return None


def _for_a_score(turn: Turn, card: Card) -> Why | None:
    """A trick that is sure, and that settles a bid or a penalty."""
    view, seat, alone = turn.view, turn.seat, turn.partner is None
    if not turn.takes_the_lead(card) or turn.threats(card):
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


def _for_a_partner(turn: Turn, card: Card) -> Why | Explanation | None:
    view, partner = turn.view, turn.partner
    if partner is None:
        return None
    lowest = card == of_suit(view.legal, card[0])[-1]
    if not turn.takes_the_lead(card):
        # Throwing a winner needs a reason of its own.
        if card[0] not in (turn.led(card), turn.trump) and not turn.above(card):
            return None
        if turn.winner == partner and lowest:
            own = partner == view.seat
            return _naming(Why.OWN_CARD_WINNING if own else Why.PARTNER_WINNING, turn.best)
        if turn.winner == partner:
            return Why.LEAVE_TO_SIDE
        rescues = lowest and partner in turn.may_beat(turn.best)
        return _naming(Why.SIDE_PLAYS_AGAIN, turn.best) if rescues else None
    if turn.winner == partner and lowest and all(map(turn.takes_the_lead, view.legal)):
        return Why.MUST_OVERTAKE
    threats = turn.may_beat(card)
    if not view.trick.cards and threats and (why := _for_lead_to_partner(turn, card, partner)):
        return why
    if threats == [partner]:
        return Why.SIDE_WINNER
    open_to_come = view.open_seat in turn.later_rivals
    if open_to_come and threats and view.open_seat not in threats and turn.above(card):
        return Why.OPEN_CANNOT_BEAT
    return None


def _for_lead_to_partner(turn: Turn, card: Card, partner: int) -> Why | Explanation | None:
    view, suit = turn.view, card[0]
    if turn.ruffers(suit, [partner]):
        return Why.OTHER_HAND_RUFFS if turn.plays_both_hands else Why.PARTNER_MAY_RUFF
    if turn.plays_both_hands:
        # The higher card has the higher bit.
        if (ours := turn.above(card, partner)) > turn.above(card, *turn.rivals):
            return _naming(Why.OTHER_HAND_HIGHER, named(ours)[0])
        return None
    led_before = any(trick.leader == partner and trick.cards[0][0] == suit for trick in view.tricks)
    return Why.RETURN_LEAD if led_before and turn.above(card, partner) else None


def _for_lead(turn: Turn, card: Card) -> Why | Explanation:
    suit, sure, held = card[0], not turn.may_beat(card), of_suit(turn.hand, card[0])
    if suit == turn.trump and turn.out(suit, *turn.rivals):
        return Why.TOP_TRUMP if sure else Why.DRAW_TRUMPS
    if sure:
        return Why.SURE_WINNER
    if not turn.out(suit):
        return Why.LAST_OF_SUIT
    if turn.view.ruleset.duties.must_trump and turn.ruffers(suit, turn.rivals):
        return Why.FORCE_TRUMP
    if not (higher := turn.above(card)):
        return Why.TOP_CARD
    equals = [each for each in held if each != card and turn.are_alike(each, card)]
    if equals and higher.bit_count() <= 2 and turn.above(card, *turn.rivals):
        return _naming(Why.FORCE_OUT, equals[0])
    if not turn.above(held[0]):
        return _naming(Why.KEEP_WINNER, held[0])
    return _for_shortening(turn, card) or _for_quiet_lead(turn, card)


def _for_quiet_lead(turn: Turn, card: Card) -> Why | Explanation:
    held = of_suit(turn.hand, card[0])
    if len(held) >= _LONG_SUIT and turn.out(card[0]).bit_count() <= 2 * len(held):
        return Explanation(Why.LONG_SUIT, card[0], len(held))
    others = (suit for suit in SUITS if suit not in (card[0], turn.trump))
    if honour := next(filter(None, map(turn.guarded_honour, others)), None):
        return _naming(Why.WAIT_WITH, honour)
    if all(turn.are_alike(card, each) for each in turn.view.legal):
        return Why.ALL_ALIKE
    if not turn.are_alike(card, held[0]):
        return _naming(Why.LEAD_LOW, held[0])
    return (
        Why.PLAY_HIGH
        if held == turn.view.legal
        else _naming(Why.KEEP_OTHERS, turn.best_besides(card))
    )


def _for_winner(turn: Turn, card: Card) -> Why | Explanation:
    view, led = turn.view, turn.led(card)
    winners = [each for each in of_suit(view.legal, card[0]) if turn.takes_the_lead(each)]
    cheapest = turn.are_alike(card, winners[-1])
    if card[0] != led:
        if turn.best[0] == turn.trump:
            return _naming(Why.OVERRUFF, turn.best)
        if not cheapest and turn.threats(winners[-1]):
            return Why.RUFF_HIGH
        return Explanation(Why.RUFF if turn.seat == view.seat else Why.OPEN_RUFF, led)
    if not turn.may_beat(card):
        return Why.CHEAPEST_WINNER if card == winners[-1] and not turn.later else Why.SURE_WINNER
    if not turn.above(card):
        return Why.TOP_CARD
    if not cheapest:
        return Why.PLAY_HIGH
    obliged = len(view.legal) < len(of_suit(turn.hand, led))
    return _naming(Why.MUST_BEAT if obliged else Why.BEAT_CHEAPLY, turn.best)


def _for_loser(turn: Turn, card: Card) -> Explanation:
    """Of the suit led, or a trump under a higher one."""
    if winners := [each for each in turn.view.legal if turn.takes_the_lead(each)]:
        return _naming(Why.DUCK, winners[0])
    if turn.is_lowest(card):
        return _naming(Why.CANNOT_WIN, turn.best)
    return _naming(Why.KEEP_LOW, of_suit(turn.hand, card[0])[-1])


def _for_discard(turn: Turn, card: Card) -> Why | Explanation:
    held = of_suit(turn.hand, card[0])
    if not turn.above(card):
        return _for_throwing_a_winner(turn, card)
    if any(map(turn.takes_the_lead, turn.view.legal)):
        return Why.KEEP_TRUMPS
    if why := _for_shortening(turn, card):
        return why
    if not turn.is_lowest(card):
        return _naming(Why.KEEP_LOW, held[-1])
    if honour := _guarded_elsewhere(turn, card):
        return _naming(Why.KEEP_GUARD, honour)
    if all(turn.are_alike(card, each) for each in turn.view.legal):
        return Why.ALL_ALIKE
    kept = turn.best_besides(card)
    if turn.above(kept).bit_count() < turn.above(card).bit_count():
        return _naming(Why.DISCARD, kept)
    return _naming(Why.GIVE_UP, kept)


def _for_throwing_a_winner(turn: Turn, card: Card) -> Why | Explanation:
    suit = card[0]
    if equals := [c for c in turn.hand if c != card and turn.are_alike(c, card)]:
        return _naming(Why.THROW_EQUAL, max(equals, key=RANK.__getitem__))
    if not turn.out(suit):
        return Why.THROW_STRANDED
    if turn.ruffers(suit, turn.rivals):
        return Why.THROW_RUFFABLE
    if honour := _guarded_elsewhere(turn, card):
        return _naming(Why.KEEP_GUARD, honour)
    if not any(map(turn.above, turn.hand)):
        return Why.THROW_A_WINNER
    return _for_shortening(turn, card) or _naming(Why.GIVE_UP, turn.best_besides(card))


def _guarded_elsewhere(turn: Turn, card: Card) -> Card | None:
    others = (suit for suit in SUITS if suit not in (card[0], turn.trump))
    return next(filter(None, map(turn.needs_every_guard, others)), None)


def _for_shortening(turn: Turn, card: Card) -> Why | None:
    """Worth it only with a trump to use, a trick to want, and someone left to lead the suit."""
    hand, suit = turn.hand, card[0]
    length = len(of_suit(hand, suit))
    may_ruff = suit != turn.trump and of_suit(hand, turn.trump) and not turn.has_enough()
    if (
        not may_ruff
        or length > 2
        or len(hand) <= length + 1
        or turn.out(suit).bit_count() <= length
    ):
        return None
    return Why.EMPTY_SUIT if length == 1 else Why.SHORTEN
