"""Why a move is good, as one short sentence."""

from django.utils.translation import gettext_lazy as _

from tables.board.pieces import pieces_in
from tables.bots.reasons import Why, reason_for
from tables.perspective import Perspective
from tables.rules.cards import Hand
from tables.rules.notation import Move

SENTENCES = {
    Why.HAND_WORTH: _("Tricks to expect with %(suit)s as trump: about %(number)s."),
    Why.BID_ONE: _("A made bid pays the same whatever its size, and 1 is the safest."),
    Why.BID_TO_CATCH_UP: _("You are behind, so take a risk to name the trump."),
    Why.BID_BOLDLY: _("A bold bid, for the right to name the trump and lead."),
    Why.PASS_WEAK: _("Too few tricks for a bid: expect about %(number)s."),
    Why.PASS_AS_DEALER: _("If you pass too, you name the trump and need only %(number)s."),
    Why.PASS_AHEAD: _("You lead the match, and a failed bid would cost at least %(number)s."),
    Why.PASS_RISK: _("A failed bid would cost at least %(number)s."),
    Why.LONGEST_SUIT: _("It is your longest suit, and long trumps win tricks."),
    Why.TRUMP_WORTH: _("Tricks to expect with this trump: about %(number)s."),
    Why.ONLY_CARD: _("It is the only card that you may play."),
    Why.FIRST_TRICK: _("It wins your first trick, so you escape the penalty for none."),
    Why.MAKES_BID: _("It wins the trick that makes your bid."),
    Why.SURE_WINNER: _("Nobody can beat it, so the trick is yours."),
    Why.TOP_TRUMP: _("The top trump left wins, and draws the others’ trumps."),
    Why.DRAW_TRUMPS: _("It draws trumps: whoever has one must play one."),
    Why.TOP_CARD: _("No higher card of its suit is out: only a trump can beat it."),
    Why.LAST_OF_SUIT: _("Nobody else has this suit: it wins or costs someone a trump."),
    Why.FORCE_OUT: _("It can force out a higher card and set up your next one."),
    Why.SHORTEN: _("Run out of this suit, and you can trump it later."),
    Why.KEEP_WINNER: _("It keeps your top card of this suit for later."),
    Why.LEAD_LOW: _("Lead your lowest of this suit and keep the higher ones."),
    Why.CHEAPEST_WINNER: _("You play last, and this is your cheapest winner."),
    Why.RUFF: _("You have none of the suit led, so trump it."),
    Why.OVERRUFF: _("It beats the highest trump on the table."),
    Why.BEAT_CHEAPLY: _("It is your lowest card that beats those on the table."),
    Why.PLAY_HIGH: _("Play high, so that the trick is harder to take from you."),
    Why.DUCK: _("Let this trick go and keep your higher cards for later."),
    Why.CANNOT_WIN: _("You cannot win this trick, so play low."),
    Why.DISCARD: _("You cannot follow suit, so throw your lowest of this one."),
    Why.GIVE_UP: _("Give up this trick and keep your other cards."),
    Why.KEEP_OTHERS: _("Lead this, and let the others open your other suits."),
    Why.PASS_TO_FIRST: _("If you pass too, the first bidder has to make %(number)s."),
    Why.BID_LOWEST: _(
        "Tricks to expect: about %(number)s. This is the lowest bid that you may make."
    ),
    Why.BID_SLAM: _("Bid every trick and take them all, and the match is won."),
    Why.ESCAPES_PENALTY: _("With this trick you escape the penalty for taking too few."),
    Why.DEFEATS_CONTRACT: _("It wins the trick that takes the declarer down."),
    Why.SIDE_WORTH: _("Tricks to expect for your side with %(suit)s as trump: about %(number)s."),
    Why.PASS_FOR_PARTNER: _("Your partner has the highest bid, so there is no need to raise it."),
    Why.SIDE_WINNER: _("The other side cannot beat it, so your side takes the trick."),
    Why.MAKES_CONTRACT: _("It wins the trick that makes your side’s bid."),
    Why.PARTNER_WINNING: _("Your partner’s card is winning, so play low."),
    Why.MUST_OVERTAKE: _("The rules make you beat your own side’s card, so do it cheaply."),
    Why.LEAVE_TO_SIDE: _("It leaves your side winning this trick."),
    Why.SIDE_PLAYS_AGAIN: _("It cannot win, but your side still has a card to play."),
    Why.RETURN_LEAD: _("It returns a suit that your partner led."),
    Why.PARTNER_MAY_RUFF: _("Your partner has none of this suit, and may trump it."),
    Why.OWN_CARD_WINNING: _("Your own card is winning, so play low from the open hand."),
    Why.OTHER_HAND_RUFFS: _("Your other hand has none of this suit, and can trump it."),
    Why.OTHER_HAND_HIGHER: _("It leads towards the top card of this suit in your other hand."),
    Why.OPEN_RUFF: _("The open hand has none of the suit led, so trump it."),
    Why.OPEN_DISCARD: _("The open hand cannot follow suit, so throw its lowest of this one."),
    Why.OPEN_CANNOT_BEAT: _("You can see that the open hand cannot beat it."),
    Why.BID_ZERO: _("Take no trick, and this bid wins %(number)s. Any trick loses as much."),
    Why.BID_RANGE: _(
        "Tricks to expect: about %(number)s. This bid is safe from %(fewest)s to %(most)s."
    ),
    Why.BID_AT_LEAST: _(
        "Tricks to expect: about %(number)s. This bid is safe with %(fewest)s or more."
    ),
    Why.REACHES_BID: _("It wins the trick that brings you up to your bid."),
    Why.KEEP_ZERO: _("It loses this trick, so your bid of 0 is still safe."),
    Why.STAY_SAFE: _("You have your bid, so duck: reaching %(number)s would fail it."),
    Why.SHED_HIGH: _("Another trick would fail your bid, so shed a high card that loses."),
    Why.MAY_BE_BEATEN: _("Another trick would fail your bid, and this card can be beaten."),
    Why.MUST_WIN: _("Every card that you may play wins this trick."),
    Why.LEAVE_TO_ZERO: _("It leaves a player who bid 0 winning this trick."),
    Why.LEAVE_TO_FULL: _("It leaves this trick to a player who cannot afford another."),
    Why.UNDER_ZERO: _("Play low: a player who bid 0 may have to beat it."),
    Why.BURY_LAST: _("It empties this suit, so you can trump it from the start."),
    Why.BURY_SHORT: _("The fewer you keep of this suit, the sooner you can trump it."),
    Why.BURY_LOW: _("Bury your lowest of this suit, and keep the higher ones."),
    Why.BURY_UNSEEN: _("The others will not see that this card is out of play."),
    Why.BURY_A_SUIT: _("They empty a suit, which you may then trump."),
    Why.BURY_THE_LOWEST: _("They are the lowest of their suits."),
}


def reason_html(view: Perspective, move: Move, language: str, also_buried: Hand = ()) -> str:
    """`move` must be legal in `view`. The sentence does not name it."""
    why, suit, *numbers = reason_for(view, move, also_buried)
    pieces = pieces_in(language)
    number, fewest, most = (pieces.fill("number", number=each) for each in numbers)
    named = pieces.inline.get(suit, "")
    return pieces.sentence(SENTENCES[why], suit=named, number=number, fewest=fewest, most=most)
