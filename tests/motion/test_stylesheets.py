"""Rules of CSS that keep a table's frames cheap. docs/performance.md gives the reasons."""

import re
from pathlib import Path

import pytest
from django.contrib.staticfiles import finders

from tables.offline.needed_files import files_needed_by

CHEAP = {"transform", "translate", "scale", "rotate", "opacity", "visibility", "none"}


@pytest.fixture
def css(client, db):
    """All that the live and the offline table load."""
    table = client.post("/play/", {"variant": "classic"}, follow=True)
    urls = files_needed_by(table.text + client.get("/offline/").text)
    paths = [finders.find(url.removeprefix("/static/")) for url in urls if url.endswith(".css")]
    assert any(path.endswith("talk.css") for path in paths)
    return re.sub(
        r"/\*.*?\*/", "", "".join(Path(each).read_text("utf-8") for each in paths), flags=re.S
    )


def animated_properties(css):
    transitions = re.findall(r"transition:([^;]+);", re.sub(r"\([^()]*\)", "", css))
    # `busy` marks a form that is being sent, which happens only as the page is left.
    keyframes = "".join(re.findall(r"@keyframes (?!busy).*?\n}", css, re.S))
    named = {each.split()[0] for value in transitions for each in value.split(",")}
    return named | {*re.findall(r"([\w-]+):", keyframes)} - {"animation-timing-function"}


def costly_selectors(css):
    """Those that go on from a `:has()` to end in a tag, in any element, or in a card."""
    css = css.replace(":has(", "§(")
    while (flat := re.sub(r"\([^()]*\)", lambda m: "§" * ("§" in m[0]), css)) != css:
        css = flat
    selectors = [
        each.strip() for rule in re.findall(r"([^{};]+)\{", css) for each in rule.split(",")
    ]
    return [
        each
        for each in selectors
        if re.search(r"§.*\s([a-z*][\w]*|:not|\.card)(:\S*)?$", each, re.S)
    ]


def test_nothing_is_animated_that_needs_painting(css):
    assert animated_properties(css) - CHEAP == set()
    assert animated_properties("a { transition: scale 1s, filter 1s; }") == {"scale", "filter"}


def test_no_has_rule_restyles_the_whole_table_at_each_frame(css):
    assert costly_selectors(css) == []
    planted = ".a:has(.b) button, .a:has(.b) > :not(.c), .a:not(:has(b)) .card, .a:has(b) #c {}"
    assert len(costly_selectors(planted)) == 3
