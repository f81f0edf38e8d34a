"""A hint, as a frame of its own."""

from collections.abc import Sequence

from django.template.loader import render_to_string
from django.utils import translation
from django.utils.translation import gettext_lazy as _

from tables.board.pieces import pieces_in
from tables.bots.reasons import Advice, advice_for
from tables.hints.facts import DIFFERENCES, FACTS
from tables.hints.reasons import SENTENCES, sentence_html
from tables.perspective import Perspective
from tables.rules.notation import Move

_TEXTS = SENTENCES | FACTS | DIFFERENCES
_RUNNER_UP, _WHY_NOT = _("Next best: %(move)s."), _("Why not %(move)s?")


def advice_frame(advice: Advice, names: Sequence[str], turn: int, language: str) -> str:
    """`names` are by seat."""
    pieces = pieces_in(language)
    context = {
        "moves": advice.moves,
        "turn": turn,
        "labels": map(pieces.move, advice.moves),
        "sentences": [
            sentence_html(_TEXTS[said.why], said, pieces, names)
            for said in (advice.reason, *advice.facts)
        ],
    }
    if other := advice.other:
        opening = _RUNNER_UP if other.weighed else _WHY_NOT
        context |= {
            "other": other.move,
            "opening": pieces.sentence(opening, move=pieces.move(other.move)),
            "difference": sentence_html(_TEXTS[other.versus.why], other.versus, pieces, names),
        }
    with translation.override(language):
        return render_to_string("hints/advice.html", context).strip()


def hint_frame(view: Perspective, move: Move, turn: int, language: str) -> str:
    """For any legal move, with the bots' names for the other seats."""
    return advice_frame(advice_for(view, (move,)), pieces_in(language).bot_names, turn, language)
