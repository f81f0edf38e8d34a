"""Players' names: what is allowed, and when two are the same."""

import re
import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

SHORTEST = 2
LONGEST = 20
# Allows for stray spaces and decomposed accents; more is refused unread.
LONGEST_TYPED = 1000

# What keyboards and pasting add unseen: marks of direction, joiners and places to break a line.
_STRAY_MARKS = re.compile(r"[\xad\u061c\u200b-\u200f\u202a-\u202d\u2060-\u2069\ufeff]")
# No keyboard adds this one, and a name would read otherwise without it.
_REVERSAL = "\u202e"
# Unicode files these under letters, marks and symbols, yet they draw nothing.
_BLANK = re.compile(
    r"[\u034f\u115f\u1160\u17b4\u17b5\u180b-\u180f\u2800\u3164\ufe00-\ufe0f\uffa0\ufffc"
    r"\U0001d159\U000e0100-\U000e01ef]"
)
# Phone keyboards put a selector after symbols like ♠ to have them drawn as emoji.
_EMOJI_SELECTOR = re.compile(r"(?<=[\u2190-\u27bf\u2b00-\u2bff\U0001f000-\U0001faff])\ufe0f")
_SPACES = re.compile(r"[\t \xa0\u1680\u2000-\u200a\u202f\u205f\u3000]+")
_TATWEEL = "\u0640"
# Vowel signs and Quranic marks. Decomposed, the hamza of أ, إ, ؤ and ئ is among them.
_ARABIC_MARKS = re.compile(
    r"[\u0610-\u061a\u064b-\u065f\u0670\u06d6-\u06dc\u06df-\u06e4\u06e7\u06e8\u06ea-\u06ed"
    r"\u08ca-\u08ff]"
)
# Alef, yeh, heh and kaf, each with its other Arabic, Persian and Urdu forms.
_ARABIC_FORMS = {"ا": "ٱٲٳ", "ي": "ىیےې", "ه": "ةۃہھە", "ك": "کڪ"}
_PLAIN_LETTERS = {ord(form): plain for plain, forms in _ARABIC_FORMS.items() for form in forms}
# "عبد الله" and "أبو علي" are as often written as one word.
_OPTIONAL_SPACE = re.compile(r"\b(عبد|ابو) (?=[\u0621-\u064a])")


def clean_name(typed: str, longest: int = LONGEST) -> str:
    """The name trimmed, single-spaced, in NFC and without stray marks. Raises ValidationError."""
    if len(typed) > LONGEST_TYPED:
        raise _wrong_length(longest)
    name = _SPACES.sub(" ", _EMOJI_SELECTOR.sub("", _STRAY_MARKS.sub("", typed))).strip()
    name = unicodedata.normalize("NFC", name)
    for character in name:
        _check_character(character)
    if not SHORTEST <= len(name) <= longest:
        raise _wrong_length(longest)
    if not any(character.isalnum() for character in name_key(name)):
        raise ValidationError(_("A name needs at least one letter or digit."), code="no_letter")
    return name


def validate_name(typed: str) -> None:
    clean_name(typed)


def name_key(name: str) -> str:
    """What names that differ only in case or Unicode form have in common.

    I, İ, ı and i count as one letter, because Turkish and English pair them differently.
    """
    seen = _BLANK.sub("", "".join(each for each in name if unicodedata.category(each) != "Cf"))
    folded = unicodedata.normalize("NFKD", unicodedata.normalize("NFKD", seen).casefold())
    folded = re.sub("[iı]\u0307*", "i", folded).replace(_TATWEEL, "")
    folded = "".join(str(unicodedata.decimal(each, each)) for each in folded)
    return unicodedata.normalize("NFC", " ".join(folded.split()))


def spelling_key(name: str) -> str:
    """What all spellings of a name have in common: `name_key`, with Arabic's variants folded."""
    folded = _ARABIC_MARKS.sub("", unicodedata.normalize("NFD", name_key(name)))
    folded = " ".join(folded.translate(_PLAIN_LETTERS).replace("يء", "ي").split())
    return unicodedata.normalize("NFC", _OPTIONAL_SPACE.sub(r"\1", folded))


def _wrong_length(longest: int) -> ValidationError:
    return ValidationError(
        _("A name must be %(shortest)d to %(longest)d characters long."),
        code="length",
        params={"shortest": SHORTEST, "longest": longest},
    )


def _check_character(character: str) -> None:
    category = unicodedata.category(character)
    if character == _REVERSAL:
        code = "direction"
        message = _(
            "This name holds a hidden mark that changes the direction of text (%(character)s). "
            "Clear the box and type it again."
        )
    elif category in ("Cc", "Zl", "Zp"):
        code = "control"
        message = _(
            "This name holds a control character (%(character)s). Clear the box and type it again."
        )
    elif category in ("Cf", "Co", "Cs", "Cn") or _BLANK.match(character):
        code = "invisible"
        message = _(
            "This name holds a character that cannot be seen (%(character)s). "
            "Clear the box and type it again."
        )
    else:
        return
    raise ValidationError(message, code=code, params={"character": f"U+{ord(character):04X}"})
