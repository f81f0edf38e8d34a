from datetime import datetime

import pytest
from django.template import Context, Template
from django.utils import translation

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(("asked", "given"), [("ar-SY,en;q=0.5", "ar"), ("ja", "en"), ("", "en")])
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
