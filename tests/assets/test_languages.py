from datetime import datetime

import pytest
from django.template import Context, Template
from django.utils import translation

from tables.templatetags import names

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("asked", "given"), [("ar-SY,en;q=0.5", "ar"), ("tr-TR", "tr"), ("ja", "en"), ("", "en")]
)
def test_the_browser_chooses_the_language(client, asked, given):
    assert client.get("/", headers={"accept-language": asked})["Content-Language"] == given


def test_a_chosen_language_outranks_the_browsers(client):
    assert client.post("/language/", {"language": "ar", "next": "/t/abc/"}).url == "/t/abc/"
    assert client.get("/", headers={"accept-language": "en"})["Content-Language"] == "ar"


def test_arabic_dates_and_numbers_keep_western_digits():
    template = Template('{{ day|date:"j F Y" }} {{ number }}')
    with translation.override("ar"):
        text = template.render(Context({"day": datetime(2025, 3, 14), "number": 1234.5}))
    assert text == "14 مارس 2025 1234.5"


def test_turkish_has_its_own_months_and_a_decimal_comma():
    template = Template('{{ day|date:"j F Y" }} {{ number|floatformat:1 }} {{ rating }}')
    with translation.override("tr"):
        text = template.render(
            Context({"day": datetime(2025, 2, 3), "number": 3.2, "rating": 1500})
        )
    assert text == "3 Şubat 2025 3,2 1500"


@pytest.mark.parametrize(
    ("language", "name", "initial"),
    [("tr", "ilker", "İ"), ("tr", "ılgaz", "I"), ("en", "ian", "I"), ("en", "ßa", "S")],
)
def test_an_initial_is_one_capital_of_the_pages_language(language, name, initial):
    with translation.override(language):
        assert names.initial(name) == initial
