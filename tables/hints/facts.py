"""The sentences that back a hint up, and that set it against another move."""

from typing import Any

from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext_lazy

from tables.bots.reasons import Fact, Versus

FACTS: dict[object, Any] = {
    Fact.CHANCE: _("Your chance of making %(bid)s is about %(chance)s."),
    Fact.CHANCE_OF_NEEDED: _("A bid of %(bid)s would be made about %(chance)s of the time."),
    Fact.SAME_PAY: _("A higher bid would pay no more."),
    Fact.LOWEST_BID: _("You may not bid less."),
    Fact.DEFENDERS_SCORE: _("Defenders score for their tricks too."),
    Fact.STAKE: ngettext_lazy(
        "It stakes %(number)s point.", "It stakes %(number)s points.", "count"
    ),
    Fact.HOLDING: ngettext_lazy(
        "You hold %(number)s card of it, up to the %(card)s.",
        "You hold %(number)s cards of it, up to the %(card)s.",
        "count",
    ),
    Fact.TRUMPS_KEPT: ngettext_lazy(
        "You keep %(number)s trump.", "You keep %(number)s trumps.", "count"
    ),
    Fact.KITTY_TO_COME: _("The kitty may refill the suit."),
    Fact.MUST_FOLLOW: _("You must follow with %(suit)s."),
    Fact.MUST_BEAT: _("The rules make you beat the %(card)s."),
    Fact.MUST_TRUMP: _("The rules make you play a trump."),
    Fact.TRUMP_BARRED: _("No trump may be led until one has been played."),
    Fact.VOID: _("%(name)s has no %(suit)s."),
    Fact.VOID_OF_BOTH: _("%(name)s has no %(suit)s and no trumps."),
    Fact.TRUMPS_OUT: ngettext_lazy(
        "%(number)s trump is still out.", "%(number)s trumps are still out.", "count"
    ),
    Fact.TRUMPS_OUT_AT_MOST: ngettext_lazy(
        "At most %(number)s trump is still out.",
        "At most %(number)s trumps are still out.",
        "count",
    ),
    Fact.NO_TRUMPS_OUT: _("Your rivals have no trumps left."),
    Fact.HIGHER_OUT: _("Still to be played above the %(card)s: %(above)s."),
    Fact.NONE_HIGHER_OUT: _("No higher %(suit)s are out."),
    Fact.NEED: ngettext_lazy(
        "Your bid needs %(number)s more trick, with %(most)s to play.",
        "Your bid needs %(number)s more tricks, with %(most)s to play.",
        "count",
    ),
    Fact.NEED_TO_ESCAPE: ngettext_lazy(
        "You still need %(number)s trick to escape the penalty.",
        "You still need %(number)s tricks to escape the penalty.",
        "count",
    ),
    Fact.DECLARER_NEEDS: ngettext_lazy(
        "%(name)s needs %(number)s more trick, with %(most)s to play.",
        "%(name)s needs %(number)s more tricks, with %(most)s to play.",
        "count",
    ),
    Fact.BID_IS_SAFE: _("Played well, your bid can no longer fail."),
    Fact.ROOM: ngettext_lazy(
        "You can afford at most %(number)s more trick.",
        "You can afford at most %(number)s more tricks.",
        "count",
    ),
    Fact.BID_ZERO: _("One trick costs %(name)s that bid."),
    Fact.RIVAL_IS_FULL: _("One more would be too many for %(name)s."),
}
DIFFERENCES: dict[object, Any] = {
    Versus.COST: ngettext_lazy(
        "Failing would cost %(number)s point.", "Failing would cost %(number)s points.", "count"
    ),
    Versus.CHANCE_AND_COST: ngettext_lazy(
        "Its chance is about %(chance)s, and failing costs %(number)s point.",
        "Its chance is about %(chance)s, and failing costs %(number)s points.",
        "count",
    ),
    Versus.CHANCE_FOR_POINTS: ngettext_lazy(
        "Its chance is about %(chance)s, for %(number)s point.",
        "Its chance is about %(chance)s, for %(number)s points.",
        "count",
    ),
    Versus.CHANCE_SAME_PAY: _("Its chance is about %(chance)s, for the same points."),
    Versus.CHANCE_OUTBID: _("Its chance is about %(chance)s, but it is easier to outbid."),
    Versus.CHANCE_NO_TRUMP: _("Its chance is about %(chance)s, but it gives up naming the trump."),
    Versus.CHANCE_FOR_TRUMP: _("It may win you the trump, but its chance is about %(chance)s."),
    Versus.LEAVES_CONTRACT: _("It may leave %(name)s to name the trump, at %(bid)s."),
    Versus.FORCED_ON_YOU: _("You would name the trump anyway, and need only %(bid)s."),
    Versus.LEAVES_AUCTION: _("A pass is final, so you could not bid later."),
    Versus.FEWER_TRICKS: ngettext_lazy(
        "Expect only about %(number)s trick with it.",
        "Expect only about %(number)s tricks with it.",
        "count",
    ),
    Versus.HOLDING: ngettext_lazy(
        "There you hold %(number)s card, up to the %(card)s.",
        "There you hold %(number)s cards, up to the %(card)s.",
        "count",
    ),
    Versus.BURIES_HIGHER: _("In place of the %(card)s, it gives up a higher card."),
    Versus.KEEPS_SUIT: _("In place of the %(card)s, it leaves you holding %(suit)s."),
    Versus.SHORTENS_OTHER: _("In place of the %(card)s, it shortens your %(suit)s instead."),
    Versus.NOT_SURE: _("It can fail if the cards lie badly."),
    Versus.ALSO_SURE: _("It is just as certain."),
    Versus.UNWANTED_TRICK: _("It could win a trick that your bid does not need."),
    Versus.LEAVES_TRICK: _("It leaves %(name)s winning with the %(card)s."),
    Versus.WINS_DEARER: _("It wins too, but the %(card)s is enough."),
    Versus.WINS_CHEAPER: _("It wins too, and keeps the %(card)s."),
    Versus.WINS_NOW: _("It is sure of this trick, but is then gone for later ones."),
    Versus.WINS_TOO: _("It is just as sure of this trick."),
    Versus.CAN_WAIT: _("No rival can beat that trump, so it can wait."),
    Versus.MAY_BE_TRUMPED: _("%(name)s has no %(suit)s, and may trump it."),
    Versus.TOP_BUT_TRUMPS: _("It is high enough, but may be trumped."),
    Versus.LOSES_TO: _("It could lose to the %(above)s."),
    Versus.SPENDS_HIGHER: _("It spends a higher card, and is still not sure to win."),
    Versus.SPENDS_TRUMP: _("It spends a trump, and is not sure to win."),
    Versus.LEADS_AWAY: _("It opens the suit in which your %(card)s is waiting."),
    Versus.WASTES: _("It loses too, and is higher than the %(card)s."),
    Versus.KEEPS_HIGHER: _("It loses too, and leaves you with the higher %(card)s."),
    Versus.THROWS_WINNER: _("It throws away a card that no other %(suit)s can beat."),
    Versus.UNGUARDS: _("It leaves your %(card)s too few small cards to wait with."),
    Versus.WORTH_KEEPING: _("Fewer cards are out above it, so it is more worth keeping."),
    Versus.LOSER_TOO: _("It could go too, with the %(above)s still to be played."),
}
