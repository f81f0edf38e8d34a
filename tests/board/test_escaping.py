"""Text stays text wherever it is put, and markup is not escaped twice."""

from string import Formatter

import pytest
from django.utils.safestring import SafeString

from tables.board import personal
from tables.board.frames import Screen
from tables.board.notices import notice_frame
from tables.board.pieces import joined, pieces_in
from tables.board.scene import Scene
from tables.history.replay import frames_of
from tables.perspective import table_view
from tables.rules.errors import IllegalMoveError, Reason
from tables.rules.ruleset import IHALELI
from tables.state import Occupant
from tables.steps.pace import Moment
from tables.talk.fragments import talk_frame
from tables.talk.phrases import Phrase
from tests.board.matches import record_of
from tests.rules.throw_aways import PAIRS
from tests.steps.states import dealt, every_version, expired, unstarted

HOSTILE = """<x a="{name}" b='%s'>&"""
ESCAPED = "&lt;x a=&quot;{name}&quot; b=&#x27;%s&#x27;&gt;&amp;"
SEATS = tuple(Occupant(seat + 1, HOSTILE) for seat in range(4))


@pytest.mark.parametrize("language", ["en", "ar", "tr"])
def test_every_slot_of_every_piece_escapes_text_and_passes_markup(language):
    pieces = pieces_in(language)
    for piece, markup in pieces.markup.items():
        slots = [slot for _, slot, _, _ in Formatter().parse(markup) if slot]
        as_text = pieces.fill(piece, **dict.fromkeys(slots, HOSTILE))
        as_markup = pieces.fill(piece, **dict.fromkeys(slots, SafeString(HOSTILE)))
        assert as_text.count(ESCAPED) == as_markup.count(HOSTILE) == len(slots)
        assert joined([as_text, HOSTILE]) == as_text + ESCAPED


def test_a_sentence_and_its_slots_are_text():
    filled = pieces_in("en").sentence("<%(a)s %(b)s", a=HOSTILE, b=SafeString("<b>"))
    assert joined([filled]) == f"&lt;{ESCAPED} <b>"
    assert pieces_in("en").sentence("100%") == "100%"


def test_text_is_never_taken_for_equal_markup_that_was_cached():
    view, pieces = table_view(dealt(), None), pieces_in("en")
    assert HOSTILE in personal.prompt(view, pieces, (SafeString(HOSTILE),) * 4)
    assert ESCAPED in personal.prompt(view, pieces, (HOSTILE,) * 4)


@pytest.mark.parametrize("ruleset", [IHALELI, PAIRS], ids=lambda game: game.key)
def test_a_name_is_escaped_once_at_the_table_in_talk_and_in_the_replay(ruleset):
    tables = list(every_version(dealt(ruleset, length=1, seats=SEATS)))
    shown = [
        Screen().frame(0, Scene(table).fragments(1, "en", Moment(0)))
        for table in (unstarted(ruleset, seats=SEATS), expired(tables[0]), *tables)
    ]
    shown += [talk_frame(table_view(tables[0], 0), 1, phrase, "en") for phrase in Phrase]
    for frame in frames_of(tables[-1], record_of(tables), 1, 0, pieces_in("en")):
        shown.append("".join(map(joined, frame.contents.values())))
    for html in shown:
        assert ESCAPED in html
        rest = html.replace(ESCAPED, "")
        assert "<x" not in rest
        assert "lt;" not in rest


def test_what_a_refusal_is_about_is_text():
    assert ESCAPED in notice_frame(IllegalMoveError(Reason.MUST_BEAT, HOSTILE), "en")
