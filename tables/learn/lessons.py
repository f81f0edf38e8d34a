"""Each game's lesson. The first starts from nothing, and the others teach only what differs."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

from tables.learn.scripts import Ask, Others, PlayOn, Say, Script, Skip


class Lesson(NamedTuple):
    teaches: Promise
    scripts: tuple[Script, ...]


FIRST = "classic"

_SKIP = Skip(_("That is all that is new in the play. Skip the rest, and see how it is scored."))

_TRICKS = Script(
    dealer=0,
    hands="4.93.A5. 9.K.Q.K3 8.5.J4.A 6.7.K8.6",
    opening="2 1 1 1 S",
    steps=(
        Say(_("In a trick, each player puts down one card. The best card takes all four.")),
        Others("HK H5 H7"),
        Ask("H9 H3", _("The first card was %(HK)s, so you must follow suit. Tap a heart twice.")),
        Others("DQ D4 DK"),
        Ask(
            "DA", _("The ace is the highest card, and the 2 the lowest. Win this one with %(DA)s.")
        ),
        Ask("D5", _("Whoever takes a trick leads the next, with any card. Lead %(D5)s.")),
        Others("CK DJ D8 CA C6"),
        Ask("S4", _("You have no clubs, so any card will do. The trump is %(S)s: try %(S4)s.")),
        Others("C3"),
    ),
)

_BIDDING = Script(
    dealer=3,
    hands="AK4.A.3. Q8.7.K.9 J6.Q.8.5 T5.4.J.K",
    steps=(
        Say(_("Now play a whole deal. A real one gives you 13 cards, and this one only five.")),
        Ask("3", _("First, promise some tricks. %(SA)s %(SK)s %(HA)s should each win, so bid 3.")),
        Others("1 1 1"),
        Ask("S", _("The highest bid names the trump. Choose your longest suit, %(S)s.")),
        Ask("SA SK", _("You lead. A top trump makes the others spend theirs.")),
        Others("S8 S6 S5"),
        Ask("SA SK", _("Do that once more, and only you will have a trump left.")),
        Others("SQ SJ ST"),
        PlayOn(_("You bid 3. Play the rest as you like.")),
        Say(_("Make your bid, and each trick scores 10. Miss it, and you lose 10 times the bid.")),
    ),
)

_AUCTION = Script(
    dealer=0,
    hands="AKQJ95.A42.Q93.4 2.KQJT9.AK8.Q987 T74.87.7542.K652 863.653.JT6.AJT3",
    steps=(
        Say(_("Here the bids are an auction, from 5. Bid higher than the last, or pass for good.")),
        Others("5 pass pass"),
        Ask("6", _("Six good spades and an ace are worth about seven tricks. Bid 6.")),
        Others("pass"),
        Ask("S", _("The highest bid names the trump. Choose your longest suit, %(S)s.")),
        Ask("C4", _("Nobody may lead a trump until one has been played. Lead %(C4)s.")),
        Others("C7 CK CA DJ"),
        Ask("DQ", _("If you can beat the best card so far, you must. Only %(DQ)s beats %(DJ)s.")),
        Others("DK D2 CQ C2 C3"),
        Ask("S5 S9", _("When you cannot follow suit, you must trump. A small one is enough.")),
        _SKIP,
        Say(
            _(
                "You score 10 for each trick bid, and 1 for each extra. "
                "The others score 1 a trick, and go down if they take none."
            )
        ),
    ),
)

_PARTNERS = Script(
    dealer=3,
    hands="AKJT4.A83.K72.95 83.QJT9.J98.KQ62 Q96.K5.AQ4.A8743 752.7642.T653.JT",
    steps=(
        Say(_("Your partner sits opposite. Your tricks count together, and you share a score.")),
        Ask("8", _("The auction starts at 8, for you both. You have about six tricks, so bid 8.")),
        Others("pass pass pass"),
        Ask("S", _("The highest bid names the trump. Choose your longest suit, %(S)s.")),
        Ask("H3", _("Your partner’s hand is now open, and you play it too. First lead %(H3)s.")),
        Others("HT"),
        Ask("HK", _("You must play higher if you can. Play %(HK)s from the open hand.")),
        Others("H2"),
        Ask("SQ", _("The open hand took it, so it leads. Trump may be led at once: try %(SQ)s.")),
        Others("S2"),
        Ask("SA SK", _("You must beat even your partner’s card, and trump if you cannot follow.")),
        Others("S3"),
        _SKIP,
        Say(
            _(
                "Each side scores its tricks. A side loses the bid instead "
                "if it misses it, or defends and takes fewer than two."
            )
        ),
    ),
)

_SPADES = Script(
    dealer=3,
    hands="AK3.A74.852.9642 Q97.986.AK9.KJ87 JT865.KQJT.QJ.AQ 42.532.T7643.T53",
    steps=(
        Say(_("Here the trump is always %(S)s. Everyone bids once, and plays alone.")),
        Ask("3", _("Bid 3, for %(SA)s %(SK)s %(HA)s. Three tricks too many would fail it too.")),
        Others("3 5 0"),
        Say(_("A bid of 0 promises to take no trick. It wins 50, or loses 50.")),
        Ask("D2 D5 D8", _("Nobody may lead a trump until one has been played. Lead a diamond.")),
        Others("DA DJ DT H9 HT H2"),
        Ask("HA", _("You must play higher if you can, and trump if you cannot follow suit.")),
        _SKIP,
        Say(
            _(
                "You score 10 for each trick bid, and 1 for each extra. "
                "Too few, or three too many, loses 10 times the bid."
            )
        ),
    ),
)

_KITTY = Script(
    dealer=2,
    hands="AKQJT84.AK5.A63.742 752.J973.QT85.AQT85 63.T8642.J9742.KJ96",
    steps=(
        Say(_("Three players get 16 cards each. The last four lie face down: the kitty.")),
        Ask("8", _("The auction starts at 8, and its winner gets the kitty. Bid 8.")),
        Others("pass pass"),
        Ask("S", _("The highest bid names the trump. Choose your longest suit, %(S)s.")),
        Ask("H5 D6 D3 C7 C4 C2", _("Before you see the kitty, bury four cards. Choose low ones.")),
        Say(_("Everyone sees the kitty as you take it. What you buried stays secret.")),
        Ask(
            "HA",
            _(
                "Lead %(HA)s. Everyone must play higher if they can, "
                "and trump if they cannot follow suit."
            ),
        ),
        Others("H3 H2"),
        _SKIP,
        Say(
            _(
                "Everyone scores their tricks. You lose the bid instead "
                "if you miss it, and so does anyone who takes none."
            )
        ),
    ),
)

LESSONS = {
    FIRST: Lesson(_("Tricks, trumps, bids and scores"), (_TRICKS, _BIDDING)),
    "ihaleli": Lesson(_("The auction, and having to play higher"), (_AUCTION,)),
    "esli": Lesson(_("Partners, and the open hand"), (_PARTNERS,)),
    "kozmaca": Lesson(_("A fixed trump, and too many tricks"), (_SPADES,)),
    "gommeli": Lesson(_("Three players, and the kitty"), (_KITTY,)),
}
