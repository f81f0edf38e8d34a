"""Every message in the source is translated, in every language. Needs no gettext."""

import gettext
import io
import os
import re

import polib
import pytest
from babel.messages.extract import DEFAULT_KEYWORDS, extract
from django.conf import settings
from django.utils import translation
from django.utils.translation.template import templatize

from batak_site.assets.catalogues import compile_stale_catalogues
from batak_site.assets.paths import LOCALE_DIR, TEMPLATES_DIR

ROOT = LOCALE_DIR.parent
PLACEHOLDER = re.compile(r"%(?:\(\w+\))?[-#0-9.]*[sdfr]|\{\w*\}|</?\w+")
KEYWORDS = DEFAULT_KEYWORDS | {
    "gettext_noop": None,
    **{
        f"{name}_lazy": DEFAULT_KEYWORDS[name]
        for name in ("gettext", "ngettext", "pgettext", "npgettext")
    },
}

each_language = pytest.mark.parametrize(
    "language", [code for code, _ in settings.LANGUAGES if code != settings.LANGUAGE_CODE]
)


def entries(language):
    catalogue = polib.pofile(str(LOCALE_DIR / language / "LC_MESSAGES/django.po"))
    return [entry for entry in catalogue if not entry.obsolete]


def messages_in_python(code):
    """Each message as (context, singular, plural)."""
    for _, text, _, context in extract("python", io.BytesIO(code.encode()), KEYWORDS):
        yield (context, text, "") if isinstance(text, str) else (context, *text)


def messages_in_template(html):
    # templatize keeps the page's indentation, which Python reads freely only inside brackets.
    return messages_in_python(f"[\n{templatize(html)}\n]")


def messages_in_source():
    for package in ("batak_site", "accounts", "tables"):
        for path in (ROOT / package).rglob("*.py"):
            yield from messages_in_python(path.read_text(encoding="utf-8"))
    for path in TEMPLATES_DIR.rglob("*.*"):
        yield from messages_in_template(path.read_text(encoding="utf-8"))


def test_every_way_of_marking_a_message_is_found():
    html = """
        <p>{% translate "It's 100% yours" %}</p>
      {% translate "Pass" context "bid" %} {% include "x" with label=_("Koz") %}
       {% blocktranslate trimmed count n=2 %}
         {{ n }} trick{% plural %}{{ n }} tricks{% endblocktranslate %}"""
    assert list(messages_in_template(html)) == [
        (None, "It's 100%% yours", ""),
        ("bid", "Pass", ""),
        (None, "Koz", ""),
        (None, "%(n)s trick", "%(n)s tricks"),
    ]
    code = '_("a" "b"); pgettext_lazy("c", "d"); npgettext("e", "f", "g", n)'
    assert list(messages_in_python(code)) == [(None, "ab", ""), ("c", "d", ""), ("e", "f", "g")]


@each_language
def test_the_catalogue_holds_exactly_the_messages_in_the_source(language):
    catalogued = {(each.msgctxt, each.msgid, each.msgid_plural) for each in entries(language)}
    assert catalogued == set(messages_in_source())


@each_language
def test_no_message_is_untranslated_or_fuzzy(language):
    assert [entry.msgid for entry in entries(language) if not entry.translated()] == []


@each_language
def test_translations_keep_their_placeholders_and_tags(language):
    for entry in entries(language):
        wanted = set(PLACEHOLDER.findall(entry.msgid_plural or entry.msgid))
        forms = list(entry.msgstr_plural.values()) or [entry.msgstr]
        found = [set(PLACEHOLDER.findall(form)) for form in forms]
        # A plural form may spell its number out, as Arabic does for one and two.
        assert all(each <= wanted and len(wanted - each) <= 1 for each in found), entry.msgid
        assert found[-1] == wanted, entry.msgid


def test_turkish_joins_no_suffix_to_a_word_that_is_filled_in():
    """A suffix follows the word's last vowel, which a catalogue cannot know."""
    suffixed = re.compile(r"%\(\w+\)[sd](</\w+>)?['’]?[^\W\d]")
    texts = [text for each in entries("tr") for text in (each.msgstr, *each.msgstr_plural.values())]
    assert [text for text in texts if suffixed.search(text)] == []


@each_language
def test_translations_use_western_digits(language):
    assert [each.msgid for each in entries(language) if re.search(r"(?![0-9])\d", str(each))] == []


@each_language
def test_the_catalogue_loads_with_every_plural_form(language):
    compiled = gettext.translation("django", LOCALE_DIR, [language])
    forms = {compiled.plural(number) for number in range(200)}
    with translation.override(language):
        for entry in entries(language):
            if entry.msgid_plural:
                assert set(entry.msgstr_plural) == forms, entry.msgid
            elif entry.msgctxt:
                assert translation.pgettext(entry.msgctxt, entry.msgid) == entry.msgstr
            else:
                assert translation.gettext(entry.msgid) == entry.msgstr


def test_an_edited_catalogue_is_compiled_again(tmp_path):
    source = tmp_path / "tr/LC_MESSAGES/django.po"
    source.parent.mkdir(parents=True)
    for word in ("el", "koz"):
        source.write_text(f'msgid "trump"\nmsgstr "{word}"\n')
        compile_stale_catalogues(tmp_path)
        assert polib.mofile(str(source.with_suffix(".mo")))[0].msgstr == word
        os.utime(source.with_suffix(".mo"), (0, 0))
