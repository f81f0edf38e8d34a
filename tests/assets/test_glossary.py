"""One word names each thing, and two things never share a word."""

import re

import pytest

from tables.board.scene import Scene
from tables.rules.ruleset import CLASSIC, IHALELI
from tables.steps.pace import Moment
from tests.assets.test_catalogues import entries
from tests.board.matches import random_match

# The thing in English, and its word. A message has the word exactly if it names the thing.
GLOSSARY = [
    ("ar", r"\brematch", r"مباراة الرد\b"),
    ("ar", r"\brecord", r"ملف(?!ات تعريف)"),
    ("ar", r"\bhistor(y|ies)", r"\b(ال)?سجل(ات|ك)?\b"),
    ("ar", r"\brelaxed", "متمهل"),
    ("ar", r"\blobby", "الصالة"),
    ("tr", r"\brematch", "rövanş"),
    ("tr", r"\brelaxed", r"rahat\b"),
    ("tr", r"\blobby", "lobi"),
    ("tr", r"\boffline|without internet", "[iİ]nternetsiz"),
]
# Words that were tried, and misread or named something else.
REJECTED = [
    ("ar", r"الردهة|\bأخ!|سبيدز|مباراة الإعادة"),
    ("ar", " و "),  # "And" is written as part of the next word.
    ("tr", r"maç tekrarı|çevrimdışı|tur (<bdi>)?%\(\w+\)s(?!/)"),
]
_VOWEL_MARKS = re.compile("[\u064b-\u0650\u0652]")
# Only this mark tells "sign in" from "the history".
_SIGN_IN = re.compile("سجّ")


def messages(language):
    """Each as (English, translation), without Arabic's optional marks."""
    for entry in entries(language):
        for text in entry.msgstr_plural.values() or [entry.msgstr]:
            bare = _SIGN_IN.sub("سجج", _VOWEL_MARKS.sub("", text)).replace("\u0651", "")
            yield entry.msgid, bare


def has(pattern, text):
    return bool(re.search(pattern, text, re.IGNORECASE))


@pytest.mark.parametrize(("language", "thing", "word"), GLOSSARY)
def test_a_thing_and_its_word_go_together(language, thing, word):
    found = [(has(thing, source), has(word, text), source) for source, text in messages(language)]
    assert any(named for named, _, _ in found)
    assert [source for named, worded, source in found if named != worded] == []


def test_the_arabic_replay_has_its_own_word():
    """Its bare form also means "doing again", so only the definite one is reserved."""
    for source, text in messages("ar"):
        assert has("إعاد", text) or not has(r"\breplay", source), source
        assert has(r"\breplay", source) or not has("الإعادة", text), source


@pytest.mark.parametrize(("language", "words"), REJECTED)
def test_rejected_words_stay_out(language, words):
    assert [source for source, text in messages(language) if has(words, text)] == []


@pytest.mark.parametrize(
    ("ruleset", "word", "other"),
    [(IHALELI, "İhale", "Tahmin"), (CLASSIC, "Tahmin", r"İhale(?!ci)")],
)
def test_a_turkish_table_names_a_bid_by_the_kind_of_game(ruleset, word, other):
    shown = " ".join(
        html
        for table in random_match(ruleset)
        for html in Scene(table).fragments(1, "tr", Moment(table.opens_at)).contents.values()
    )
    assert has(rf"{word}\s*<b>\d", shown)
    assert has(f'aria-label="{word}i?niz"', shown)
    assert not has(other, shown)
