"""The house rules and the clocks, in the active language."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_lazy as _

from tables.rules.house_rules import Value, changed
from tables.rules.ruleset import Ruleset
from tables.steps.pace import CARD_CLOCK, RELAXED_CLOCK


class RuleWords(NamedTuple):
    title: Promise
    explanation: Promise
    # What a table with each value is told. Those under None take the value as a number.
    statements: dict[Value | None, Promise]


RULE_WORDS = {
    "min_bid": RuleWords(
        _("Lowest bid"),
        _("The auction starts here. If everyone passes, the contract is one less."),
        {None: _("Bids start at %(number)d")},
    ),
    "all_pass": RuleWords(
        _("If everyone passes"),
        _("Who then has to name trump and make the contract."),
        {
            "dealer": _("If everyone passes, the dealer declares"),
            "first": _("If everyone passes, the first bidder declares"),
        },
    ),
    "scoring": RuleWords(
        _("What a contract is worth"),
        _("Bid 8 and take 9: that is 81 points in tens, or 9 in tricks. Failing costs 80, or 8."),
        {
            "tens": _("A contract is worth 10 points a trick"),
            "tricks": _("A contract is worth 1 point a trick"),
        },
    ),
    "defenders_need": RuleWords(
        _("Tricks that defenders need"),
        _("A defending side with fewer loses what a failed contract would."),
        {
            0: _("Defenders never go down"),
            1: _("Defenders go down with no trick"),
            2: _("Defenders go down with fewer than two tricks"),
        },
    ),
    "over_limit": RuleWords(
        _("Extra tricks that fail a bid"),
        _("Take this many more than you bid, and you go down."),
        {
            2: _("Two extra tricks fail a bid"),
            3: _("Three extra tricks fail a bid"),
            0: _("Extra tricks never fail a bid"),
        },
    ),
    "break_trump": RuleWords(
        _("Trump must be broken"),
        _("Nobody may lead a trump until one has been played, unless they hold only trumps."),
        {
            True: _("No trump may be led until one has been played"),
            False: _("Trump may be led at any time"),
        },
    ),
    "slam_wins": RuleWords(
        _("A slam wins the match"),
        _("Bid every trick and take them all, and the match is yours at once."),
        {
            True: _("Bidding and taking every trick wins the match"),
            False: _("Bidding and taking every trick does not end the match"),
        },
    ),
    "open_hand": RuleWords(
        _("Partner’s hand lies open"),
        _("The declarer plays both hands. Without this, partners play their own hidden cards."),
        {
            True: _("The declarer’s partner lays their hand open"),
            False: _("No open hand: partners play their own cards"),
        },
    ),
    "blind_bury": RuleWords(
        _("Bury before seeing the kitty"),
        _("Without this, the declarer takes the kitty first, and then buries any four cards."),
        {
            True: _("The declarer buries before seeing the kitty"),
            False: _("The declarer takes the kitty before burying"),
        },
    ),
}
_YES, _NO = pgettext_lazy("a house rule", "Yes"), pgettext_lazy("a house rule", "No")
_VALUE_NAMES: dict[tuple[str, Value], Promise] = {
    ("all_pass", "dealer"): pgettext_lazy("who declares", "The dealer"),
    ("all_pass", "first"): pgettext_lazy("who declares", "The first bidder"),
    ("scoring", "tens"): pgettext_lazy("a way of scoring", "Tens"),
    ("scoring", "tricks"): pgettext_lazy("a way of scoring", "Tricks"),
    ("over_limit", 0): pgettext_lazy("of extra tricks", "No limit"),
}


def differences(ruleset: Ruleset) -> list[str]:
    """A statement for each house rule that is not the usual. The length is not among them."""
    return [statement(name, value) for name, value in changed(ruleset).items()]


def statement(name: str, value: Value) -> str:
    statements = RULE_WORDS[name].statements
    if value in statements:
        return str(statements[value])
    return str(statements[None]) % {"number": value}


def value_name(name: str, value: Value) -> str:
    """The short form, which stands under the rule's title."""
    if isinstance(value, bool):
        return str(_YES if value else _NO)
    return str(_VALUE_NAMES.get((name, value), value))


def clock_words(relaxed: bool, clock: int | None) -> str:
    if seconds := RELAXED_CLOCK if relaxed else clock:
        return gettext("%(seconds)d s a move") % {"seconds": seconds}
    return gettext("%(seconds)d s a card") % {"seconds": CARD_CLOCK}
