"""What is rendered once gives the same pages as rendering everything every time."""

import re

import pytest
from django.template import Context, Template
from django.template.loader import render_to_string
from django.test import Client
from django.utils import translation
from django.utils.safestring import mark_safe

from tables.templatetags import kept

PLAIN_LOADERS = [
    "django.template.loaders.filesystem.Loader",
    "django.template.loaders.app_directories.Loader",
]
# A masked token, and the time left on a clock.
_NEVER_TWICE = re.compile(r'value="\w{64}"|data-(left|pause)="\d+"')


def with_templates(settings, **changes):
    [engine] = settings.TEMPLATES
    options = engine["OPTIONS"] | changes.pop("OPTIONS", {})
    settings.TEMPLATES = [engine | changes | {"OPTIONS": options}]


def render_in_the_whole_context(node, context):
    with context.push({name: value.resolve(context) for name, value in node.given.items()}):
        return node.nodelist.render(context)


def test_visitors_in_turn_get_what_templates_that_keep_nothing_give(db, settings, monkeypatch):
    visits = []
    for language, game in (("ar", "esli"), ("en", "gommeli"), ("tr", "esli"), ("ar", "classic")):
        client = Client(headers={"Accept-Language": language})
        alone = client.post("/play/", {"variant": game, "clock": "40"}).url
        listed = client.post("/new/", {"variant": game, "listed": "true"}).url
        visits += [(client, path) for path in ("/", alone, listed, "/new/", "/rules/", "/offline/")]
    visits += [(Client(), "/"), (Client(), "/tr/"), (Client(), listed)]

    def pages():
        return [_NEVER_TWICE.sub("", client.get(path).text) for client, path in visits]

    from_kept_parts = pages()
    monkeypatch.setattr(kept._Kept, "render", render_in_the_whole_context)
    with_templates(settings, OPTIONS={"loaders": PLAIN_LOADERS})
    for kept_page, plain_page in zip(from_kept_parts, pages(), strict=True):
        assert kept_page.splitlines() == plain_page.splitlines()


@pytest.mark.parametrize(
    "source",
    [
        "{% static word %}",
        "{% static 'a'|add:word %}",
        "{% url 'table' word %}",
        "{% url 'table' code=word %}",
        "{% translate word %}",
        "{% translate 'a'|add:word %}",
        "{% translate 'a' as made %}{{ made }}{{ word }}",
        "{% url 'home' as made %}{% if made %}{{ word }}{% endif %}",
        "{% blocktranslate %}{{ word }}{% endblocktranslate %}",
        "{% blocktranslate with other=word %}{{ other }}{% endblocktranslate %}",
        "{% blocktranslate count n=2 %}a{% plural %}{{ word }}{% endblocktranslate %}",
    ],
)
def test_a_tag_that_reads_a_variable_is_rendered_every_time(source, settings, tmp_path):
    (tmp_path / "page.html").write_text("{% load i18n static %}" + source)
    with_templates(settings, DIRS=[tmp_path])
    for word in ("first", "second"):
        assert word in render_to_string("page.html", {"word": word})


def test_a_second_home_page_looks_up_no_fixed_link_again(db, client, monkeypatch):
    client.get("/")
    monkeypatch.setattr("django.template.defaulttags.URLNode.render", None)
    monkeypatch.setattr("django.templatetags.static.StaticNode.render", None)
    assert client.get("/").status_code == 200


def test_a_kept_part_sees_only_its_own_values_and_keeps_text_apart_from_markup():
    page = Template("{% load kept %}{% kept shown=name %}{{ shown }}{{ secret }}{% endkept %}")
    names = (mark_safe("<b>"), "<b>")
    drawn = [page.render(Context({"name": name, "secret": "x"})) for name in names]
    assert drawn == ["<b>", "&lt;b&gt;"]


def test_a_kept_part_is_rendered_once_for_each_language_until_others_push_it_out():
    page = Template("{% load kept %}{% kept draw number %}{{ draw }}{% endkept %}")
    drawn = []

    class Drawing:
        def __str__(self):
            drawn.append(translation.get_language())
            return ""

    drawing = Drawing()
    for language in ("ar", "en", "ar", "en"):
        with translation.override(language):
            page.render(Context({"draw": drawing, "number": 0}))
    assert drawn == ["ar", "en"]
    for number in (*range(1, kept.MOST_KEPT + 1), 0):
        page.render(Context({"draw": drawing, "number": number}))
    assert len(drawn) == 2 + kept.MOST_KEPT + 1
