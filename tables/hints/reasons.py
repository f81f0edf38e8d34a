"""The idea behind a move, as one short sentence."""

from collections.abc import Sequence
from typing import Any

from django.utils import translation
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from tables.board.pieces import Pieces, pieces_in
from tables.board.words import rank_index
from tables.bots.reasons import Explanation, Why, reason_for
from tables.perspective import Perspective
from tables.rules.notation import Move

SENTENCES: dict[object, Any] = {
    Why.HAND_WORTH: ngettext_lazy(
        "With %(suit)s as trump, expect about %(number)s trick.",
        "With %(suit)s as trump, expect about %(number)s tricks.",
        "count",
    ),
    Why.SIDE_WORTH: ngettext_lazy(
        "With %(suit)s as trump, your side can expect about %(number)s trick.",
        "With %(suit)s as trump, your side can expect about %(number)s tricks.",
        "count",
    ),
    Why.BID_ONE: _("A made bid pays the same whatever its size, and 1 is the safest."),
    Why.BID_TO_DECLARE: ngettext_lazy(
        "Bid to name %(suit)s as trump, and expect about %(number)s trick.",
        "Bid to name %(suit)s as trump, and expect about %(number)s tricks.",
        "count",
    ),
    Why.BID_TO_CATCH_UP: ngettext_lazy(
        "You are behind, so take a risk: %(suit)s should bring only about %(number)s trick.",
        "You are behind, so take a risk: %(suit)s should bring only about %(number)s tricks.",
        "count",
    ),
    Why.BID_BOLDLY: ngettext_lazy(
        "A risk, to name the trump: %(suit)s should bring only about %(number)s trick.",
        "A risk, to name the trump: %(suit)s should bring only about %(number)s tricks.",
        "count",
    ),
    Why.BID_NEEDLESS: _("It cannot name the trump, and pays the same as a bid of 1."),
    Why.BID_SLAM: _("Bid every trick and take them all, and the match is won."),
    Why.BID_ZERO: _("Take no trick, and this bid wins %(number)s. Any trick loses as much."),
    Why.BID_RANGE: ngettext_lazy(
        "Expect about %(number)s trick. This bid is safe from %(fewest)s to %(most)s.",
        "Expect about %(number)s tricks. This bid is safe from %(fewest)s to %(most)s.",
        "count",
    ),
    Why.BID_AT_LEAST: ngettext_lazy(
        "Expect about %(number)s trick. This bid is safe with %(fewest)s or more.",
        "Expect about %(number)s tricks. This bid is safe with %(fewest)s or more.",
        "count",
    ),
    Why.PASS_WEAK: ngettext_lazy(
        "You would have to bid %(bid)s, and can expect only about %(number)s trick.",
        "You would have to bid %(bid)s, and can expect only about %(number)s tricks.",
        "count",
    ),
    Why.PASS_RISK: ngettext_lazy(
        "You would have to bid %(bid)s. Expect about %(number)s trick, but defending is safer.",
        "You would have to bid %(bid)s. Expect about %(number)s tricks, but defending is safer.",
        "count",
    ),
    Why.PASS_AHEAD: ngettext_lazy(
        "You lead the match, so do not risk a bid of %(bid)s on about %(number)s trick.",
        "You lead the match, so do not risk a bid of %(bid)s on about %(number)s tricks.",
        "count",
    ),
    Why.PASS_AS_DEALER: _("If you pass too, you name the trump and need only %(number)s."),
    Why.PASS_TO_FIRST: _("If you pass too, the first bidder has to make %(number)s."),
    Why.PASS_FOR_PARTNER: _(
        "Your partner’s %(bid)s is the highest bid, and your tricks count towards it."
    ),
    Why.LONGEST_SUIT: ngettext_lazy(
        "It is your longest suit: expect about %(number)s trick, for your bid of %(bid)s.",
        "It is your longest suit: expect about %(number)s tricks, for your bid of %(bid)s.",
        "count",
    ),
    Why.TRUMP_WORTH: ngettext_lazy(
        "With this trump expect about %(number)s trick, for your bid of %(bid)s.",
        "With this trump expect about %(number)s tricks, for your bid of %(bid)s.",
        "count",
    ),
    Why.BURY_A_SUIT: _("Bury all your %(suit)s, so that you can trump that suit."),
    Why.BURY_SHORT: ngettext_lazy(
        "Keep only %(number)s card in %(suit)s, so that you can soon trump that suit.",
        "Keep only %(number)s cards in %(suit)s, so that you can soon trump that suit.",
        "count",
    ),
    Why.BURY_THE_LOWEST: _("Bury from the bottom of each suit, and keep the cards that can win."),
    Why.BURY_UNSEEN: _("The others will not see what is out of play."),
    Why.FIRST_TRICK: _("It wins your first trick, so you escape the penalty for none."),
    Why.ESCAPES_PENALTY: _("With this trick you escape the penalty for taking too few."),
    Why.MAKES_BID: _("It wins the trick that makes your bid."),
    Why.MAKES_CONTRACT: _("It wins the trick that makes your side’s bid."),
    Why.REACHES_BID: _("It wins the trick that brings you up to your bid."),
    Why.DEFEATS_CONTRACT: _("It wins the trick that takes the declarer down."),
    Why.SURE_OF_BID: _("With it you can make your bid however the cards lie."),
    Why.SURE_TO_ESCAPE: _("With it you can escape the penalty however the cards lie."),
    Why.SURE_TO_DEFEAT: _("With it you can take the declarer down however the cards lie."),
    Why.SURE_WINNER: _("Nobody can beat it, so the trick is yours."),
    Why.TOP_TRUMP: _("Nobody can beat this trump, and it draws theirs."),
    Why.DRAW_TRUMPS: _("It draws trumps: whoever has one must play one."),
    Why.TOP_CARD: _("It is the highest left in %(suit)s: only a trump can beat it."),
    Why.LAST_OF_SUIT: _("Nobody else has %(suit)s: it wins, or costs someone a trump."),
    Why.FORCE_OUT: _("It can force out a higher card, and set up your %(card)s."),
    Why.FORCE_TRUMP: _("It can force a rival to spend a trump."),
    Why.SHORTEN: _("One more round and you are out of %(suit)s, and can trump that suit."),
    Why.EMPTY_SUIT: _("It is the last of your %(suit)s, so next time you can trump that suit."),
    Why.KEEP_WINNER: _("Lead low, and keep the %(card)s to win this suit later."),
    Why.LONG_SUIT: ngettext_lazy(
        "You hold %(number)s card in %(suit)s. Once the others run out, the small ones can win.",
        "You hold %(number)s cards in %(suit)s. Once the others run out, the small ones can win.",
        "count",
    ),
    Why.WAIT_WITH: _("Let the others open %(suit)s: your %(card)s does better played after them."),
    Why.LEAD_LOW: _("Lead low to draw out higher cards, and keep the %(card)s."),
    Why.KEEP_OTHERS: _("It may lose the lead, but you keep the %(card)s for later."),
    Why.ONLY_CARD: _("It is the only card that you may play."),
    Why.ALL_ALIKE: _("Your choices are all as good: no card that is still out lies between them."),
    Why.CHEAPEST_WINNER: _("You play last, and this is your cheapest winner."),
    Why.RUFF: _("You have no %(suit)s, so trump it."),
    Why.OPEN_RUFF: _("The open hand has no %(suit)s, so trump it."),
    Why.RUFF_HIGH: _("Trump high: a rival who plays after you might beat a low trump."),
    Why.OVERRUFF: _("It beats the %(card)s, the highest trump on the table."),
    Why.BEAT_CHEAPLY: _("Beat the %(card)s as cheaply as you can."),
    Why.MUST_BEAT: _("The rules make you beat the %(card)s, so do it cheaply."),
    Why.PLAY_HIGH: _("Play high, so that the trick is harder to take from you."),
    Why.DUCK: _("Let this trick go, and keep the %(card)s for a later one."),
    Why.CANNOT_WIN: _("You cannot beat the %(card)s, so play low."),
    Why.KEEP_LOW: _("It cannot win. Keep the lower %(card)s, to give the lead away later."),
    Why.DISCARD: _("Throw a likely loser, and keep the %(card)s, which has a better chance."),
    Why.KEEP_TRUMPS: _("Throw a loser, and save your trumps for a later trick."),
    Why.THROW_EQUAL: _("You can spare it: the %(card)s that you keep is just as high."),
    Why.THROW_STRANDED: _(
        "Nobody else can lead %(suit)s, so it could win only if you got the lead."
    ),
    Why.THROW_RUFFABLE: _("High as it is, it could be trumped, so you can spare it."),
    Why.THROW_A_WINNER: _("You hold nothing but top cards, so one of them has to go."),
    Why.KEEP_GUARD: _(
        "Throw this: your %(card)s needs its small cards to outlast the higher ones."
    ),
    Why.GIVE_UP: _("It cannot win this trick. One card has to go, and this keeps the %(card)s."),
    Why.SIDE_WINNER: _("The other side cannot beat it, so your side takes the trick."),
    Why.PARTNER_WINNING: _("Your partner’s %(card)s is winning, so play low."),
    Why.MUST_OVERTAKE: _("The rules make you beat your own side’s card, so do it cheaply."),
    Why.LEAVE_TO_SIDE: _("It leaves your side winning this trick."),
    Why.SIDE_PLAYS_AGAIN: _("Play low: your side has a card to come, which may beat the %(card)s."),
    Why.RETURN_LEAD: _("Your partner led %(suit)s, and may hold a higher one, so lead it back."),
    Why.PARTNER_MAY_RUFF: _("Your partner has no %(suit)s, and may trump it."),
    Why.OWN_CARD_WINNING: _("Your own %(card)s is winning, so play low from the open hand."),
    Why.OTHER_HAND_RUFFS: _("Your other hand has no %(suit)s, and can trump it."),
    Why.OTHER_HAND_HIGHER: _(
        "It leads towards the %(card)s in your other hand, and no rival has a higher one."
    ),
    Why.OPEN_CANNOT_BEAT: _("You can see that the open hand cannot beat it."),
    Why.KEEP_ZERO: _("It loses this trick, so your bid of 0 is still safe."),
    Why.STAY_SAFE: _("You have your bid, so duck: reaching %(number)s would fail it."),
    Why.SHED_HIGH: _("Another trick would fail your bid, so shed a high card that loses."),
    Why.SHED_EARLY: _("Shed a high card while it loses, so that it cannot win a trick too many."),
    Why.AVOID_MORE: _("You have your bid, so play a card that can be beaten."),
    Why.MAY_BE_BEATEN: _("Another trick would fail your bid, and this card can be beaten."),
    Why.MUST_WIN: _("Every card that you may play wins this trick."),
    Why.LEAVE_TO_ZERO: _("It leaves a player who bid 0 winning this trick."),
    Why.LEAVE_TO_FULL: _("It leaves this trick to a player who cannot afford another."),
    Why.UNDER_ZERO: _("Play low: a player who bid 0 may have to beat it."),
}
_PERCENT = _("%(number)s%%")


def reason_html(view: Perspective, move: Move, language: str) -> str:
    """`move` must be legal in `view`. The sentence does not name it."""
    reason = reason_for(view, move)
    return sentence_html(SENTENCES[reason.why], reason, pieces_in(language))


def sentence_html(
    text: Any, said: Explanation, pieces: Pieces, names: Sequence[str] = ()
) -> SafeString:
    """A lazily translated `text`, filled in from `said`. `names` are by seat."""
    numbers = {"number": said.number, "fewest": said.fewest, "most": said.most, "bid": said.bid}
    comma = pieces.markup["said_comma"]
    ranks = (format_html("<b><bdi>{}</bdi></b>", rank_index(card)) for card in said.above)
    slots = {slot: pieces.fill("number", number=number) for slot, number in numbers.items()} | {
        "suit": pieces.inline.get(said.suit, ""),
        "card": pieces.inline.get(said.card, ""),
        "above": SafeString(comma.join(ranks)),
        "name": format_html("<bdi>{}</bdi>", names[said.seat] if names else ""),
        "chance": format_html(
            '<bdi dir="ltr">{}</bdi>', pieces.sentence(_PERCENT, number=said.chance)
        ),
    }
    with translation.override(pieces.language):
        # This only picks a plural's form, which is escaped before its slots are filled.
        form = text % {"count": said.number, **{slot: f"%({slot})s" for slot in slots}}
    return pieces.sentence(form, **slots)
