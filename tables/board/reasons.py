"""Why a move is good, as one short sentence."""

from django.utils.translation import gettext_lazy as _

from tables.board.pieces import pieces_in
from tables.bots.reasons import Why, reason_for
from tables.perspective import Perspective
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
}


def reason_html(view: Perspective, move: Move, language: str) -> str:
    """`move` must be legal in `view`. The sentence does not name it."""
    why, suit, number = reason_for(view, move)
    pieces = pieces_in(language)
    named, figure = pieces.inline.get(suit, ""), pieces.fill("number", number=number)
    return pieces.sentence(SENTENCES[why], suit=named, number=figure)
