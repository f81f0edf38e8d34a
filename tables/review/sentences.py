"""A reason in words. Every sentence names both moves."""

from collections.abc import Sequence

from django.utils import translation
from django.utils.formats import number_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext_lazy as _

from tables.board.pieces import Pieces
from tables.perspective import Perspective
from tables.review.contrasts import Fact
from tables.review.judging import Mistake
from tables.review.measures import Measure
from tables.review.reasons import reason_for

FACTS = {
    Fact.LONGER_TRUMP: _(
        "You held %(of_better)s cards in %(better)s, and only %(of_made)s in %(made)s."
    ),
    Fact.STRONGER_TRUMP: _(
        "Of the four top cards, you held %(of_better)s in %(better)s and %(of_made)s in %(made)s."
    ),
    Fact.KEEPS_TRUMP: _("%(made)s gives up a trump, which %(better)s keeps."),
    Fact.BURIES_LOWER: _("Burying %(better)s keeps %(made)s, the stronger card."),
    Fact.EMPTIES_SUIT: _("%(better)s empties a suit, so that you can trump it. %(made)s does not."),
    Fact.TAKES_TRICK: _("%(better)s takes this trick, and %(made)s gives it away."),
    Fact.BEATS: _("%(better)s beats %(card)s, and %(made)s does not."),
    Fact.LOSES_CHEAPLY: _(
        "Neither card beats %(card)s, so %(better)s is enough, and %(made)s is wasted."
    ),
    Fact.WINS_CHEAPLY: _("Both cards take this trick, but %(better)s saves %(made)s for later."),
    Fact.AVOIDS_RUFF: _(
        "%(name)s has no %(suit)s, and may trump %(made)s. %(better)s runs no such known risk."
    ),
    Fact.DRAWS_TRUMPS: _(
        "%(better)s draws the trumps that are still out, and %(made)s leaves them there."
    ),
    Fact.HARDER_TO_BEAT: _(
        "%(better)s is harder to beat than %(made)s. Higher cards of the suit still out: "
        "%(of_better)s against %(of_made)s."
    ),
    Fact.GUARDS_HONOUR: _(
        "%(made)s can fall to a higher card that is still out. %(better)s saves it for later."
    ),
    Fact.UNLOADS: _(
        "%(better)s gets rid of a stronger card than %(made)s, before it can win a later trick."
    ),
    Fact.EASIER_TO_BEAT: _(
        "%(better)s is easier to beat than %(made)s. Higher cards of the suit still out: "
        "%(of_better)s against %(of_made)s."
    ),
}
CHANCES = {
    Measure.MAKES_BID: _(
        "Your chance of making the bid is %(of_better)s with %(better)s, and %(of_made)s with "
        "%(made)s."
    ),
    Measure.SAFER_BID: _(
        "Your chance of making it is %(of_better)s if you bid %(better)s, and %(of_made)s if you "
        "bid %(made)s."
    ),
    Measure.TOO_MANY: _(
        "The risk of taking too many tricks is %(of_made)s with %(made)s, and %(of_better)s with "
        "%(better)s."
    ),
    Measure.GOES_DOWN: _(
        "The risk of going down is %(of_made)s if you say %(made)s, and %(of_better)s if you say "
        "%(better)s."
    ),
    Measure.TOO_FEW: _(
        "The risk of losing points for too few tricks is %(of_made)s with %(made)s, and "
        "%(of_better)s with %(better)s."
    ),
    Measure.SINKS_RIVALS: _(
        "The other side goes down %(of_better)s of the time after %(better)s, and %(of_made)s "
        "after %(made)s."
    ),
}
MEANS = {
    Measure.PAYS_MORE: _(
        "The hand was worth more: on average you score %(of_better)s if you say %(better)s, and "
        "%(of_made)s if you say %(made)s."
    ),
    Measure.BUYS_TRUMP: _(
        "Saying %(better)s can win you the trump and the lead. You then average %(of_better)s "
        "tricks, against %(of_made)s if you say %(made)s."
    ),
    Measure.TRICKS: _(
        "On average you end with %(of_better)s tricks after %(better)s, and %(of_made)s after "
        "%(made)s."
    ),
    Measure.MORE_TRICKS: _("On average %(better)s takes %(of_better)s more tricks than %(made)s."),
    Measure.MORE_POINTS: _("On average %(better)s scores %(of_better)s more points than %(made)s."),
    Measure.MORE_LEAD: _(
        "Against the other side, %(better)s does %(of_better)s points better than %(made)s on "
        "average."
    ),
}
PERCENT = _("%(number)s%%")


def reason_html(
    view: Perspective, mistake: Mistake, names: Sequence[str], pieces: Pieces
) -> SafeString:
    contrast, (measure, *figures) = reason_for(view, mistake)

    def sentence(text: object, of_made: object, of_better: object, **slots: object) -> SafeString:
        for role, move, figure in [
            ("made", mistake.made, of_made),
            ("better", mistake.better, of_better),
        ]:
            slots[role] = format_html('<bdi class="{}">{}</bdi>', role, pieces.move(move))
            slots[f"of_{role}"] = format_html('<bdi dir="ltr" data-of="{}">{}</bdi>', role, figure)
        return pieces.sentence(text, **slots)

    if measure in CHANCES:
        shown = [pieces.sentence(PERCENT, number=each) for each in figures]
        measured = sentence(CHANCES[measure], *shown)
    else:
        with translation.override(pieces.language):
            measured = sentence(MEANS[measure], *(number_format(each, 1) for each in figures))
    measured = format_html("<span data-measured>{}</span>", measured)
    if contrast is None:
        return measured
    seen = sentence(
        FACTS[contrast.fact],
        contrast.made,
        contrast.better,
        card=pieces.move(contrast.card),
        suit=pieces.inline[mistake.made[0]],
        name=format_html("<bdi>{}</bdi>", names[contrast.seat or 0]),
    )
    return format_html("<span data-fact>{}</span> {}", seen, measured)
