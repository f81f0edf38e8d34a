import random
import unicodedata

import pytest
from django.core.exceptions import ValidationError

from accounts.names import clean_name, name_key


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("  Ayşe \t Nur\r\n", "Ayşe Nur"),
        ("Ayşe\u00a0Nur", "Ayşe Nur"),
        ("Ays\u0327e", "Ayşe"),
        ("مُحَمَّد ٧", unicodedata.normalize("NFC", "مُحَمَّد ٧")),
        ("Al", "Al"),
        ("\u200fعلي\u200f", "علي"),
        ("\u202bعلي \u061c حسن\u202c", "علي حسن"),
        ("\ufeff\u2068Ali\u200bVe\xadli\u2069 \u200e", "AliVeli"),
        ("s\u0327" * 20, "ş" * 20),
        ("Koz ♠\ufe0f", "Koz ♠"),
        ("O'Neil <3", "O'Neil <3"),
    ],
)
def test_ordinary_variations_are_tidied(typed, name):
    assert clean_name(typed) == name


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        ("", "length"),
        (" A ", "length"),
        ("a" * 21, "length"),
        ("A\u200f\u200f", "length"),
        ("a" * 100_000, "length"),
        ("Ali\u202eVeli", "direction"),
        ("Ali\x00", "control"),
        ("Ali\nVeli", "control"),
        ("Ali\ue000Veli", "invisible"),
        ("Ali\u3164", "invisible"),
        ("Ali\ufe0f", "invisible"),
        ("Ali\ud800", "invisible"),
        ("...", "no_letter"),
        ("\u0301\u0301", "no_letter"),
    ],
    ids=lambda value: ascii(value[:12]),
)
def test_a_bad_name_is_refused_with_its_reason(typed, reason):
    with pytest.raises(ValidationError) as refusal:
        clean_name(typed)
    assert refusal.value.code == reason


@pytest.mark.parametrize(
    "spellings",
    [
        ["IŞIK", "ışık", "İŞİK", "işik", "I\u0307s\u0327ik"],
        ["Ali", "ＡＬＩ", "𝐀𝐥𝐢"],
        ["علي 7", "عـلـي ٧", "ﻋﻠﻲ ۷"],
    ],
)
def test_spellings_of_one_name_share_a_key(spellings):
    assert len({name_key(each) for each in spellings}) == 1


def test_different_letters_keep_different_keys():
    assert name_key("Şen") != name_key("Sen")


def test_an_accepted_name_is_stable_and_its_key_ignores_case_and_form():
    rng = random.Random(2)
    for _ in range(500):
        name = clean_name("a" + "".join(rng.choices("aIİıiŞşğÖ عليأ٣7\u0301", k=8)) + "z")
        assert clean_name(name) == name
        variants = [name.upper(), name.lower(), unicodedata.normalize("NFD", name)]
        assert {name_key(each) for each in variants} == {name_key(name)}, ascii(name)
