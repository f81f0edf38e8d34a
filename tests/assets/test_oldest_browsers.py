"""The site's CSS and JavaScript use nothing that the oldest browsers in the manual lack."""

import re
from pathlib import Path

import pytest

from tests.harness.node import npm_package, run_script

ROOT = Path(__file__).parents[2]
STATIC = ROOT / "batak_site" / "static"
MDN_NAMES = {
    "Chrome": ("chrome", "chrome_android"),
    "Firefox": ("firefox", "firefox_android"),
    "Safari": ("safari", "safari_ios"),
    "Samsung Internet": ("samsunginternet_android",),
}
# The code asks for each of these before using it, or loses nothing without it.
OPTIONAL = {
    *("navigator.wakeLock", "navigator.vibrate", "navigator.userActivation", "navigator.share"),
    *("window.navigation", "cursor", "forced-color-adjust", "overscroll-behavior-y"),
    *("AbortSignal.timeout", "navigator.canShare", "user-select: all"),
    *("@property", "syntax", "inherits", "initial-value"),
    # In htmx.
    *("CSSStyleSheet", "document.adoptedStyleSheets", "Document.parseHTMLUnsafe", ".moveBefore()"),
    *("document.startViewTransition", ".startViewTransition()"),
    # MDN dates these by flex layout. Grids have always had them.
    *("align-content: start", "place-self: start", "place-self: end"),
}


@pytest.fixture(scope="module")
def stated():
    manual = (ROOT / "docs" / "playing.md").read_text(encoding="utf-8")
    return {
        name: re.search(rf"^\| {name}\b.*?\| ([\d.]+) \|", manual, re.M)[1] for name in MDN_NAMES
    }


@pytest.fixture(scope="module")
def lacking(stated):
    npm_package("@mdn/browser-compat-data")

    def in_files(files, older_by=0):
        oldest = {key: float(stated[name]) - older_by for name in stated for key in MDN_NAMES[name]}
        found = run_script(
            Path(__file__).with_name("features.js"), {"oldest": oldest, "files": files}
        )
        return {tuple(each) for each in found}

    return in_files


def test_the_oldest_browsers_have_all_that_the_pages_need(lacking):
    paths = [*STATIC.rglob("*.css"), *STATIC.rglob("*.js")]
    found = lacking(
        {path.relative_to(STATIC).as_posix(): path.read_text("utf-8") for path in paths}
    )
    assert sorted(each for each in found if not {each[1], each[1].split(": ")[0]} & OPTIONAL) == []


def test_newer_features_are_noticed(lacking):
    files = {
        "underline.css": "b { text-decoration: underline 2px }",
        "prefix.css": "b { user-select: none }",
        "keyword.css": "b { text-wrap: balance }",
        "function.css": "b { --ink: color-mix(in srgb, red, blue) }",
        "unit.css": "b { width: 1cqw }",
        "nesting.css": "b { & i { color: red } }",
        "selector.css": "b:user-invalid { color: red }",
        "range.css": "@media (width > 1px) { b { color: red } }",
        "method.js": "cards.toSorted();",
        "static.js": "AbortSignal.timeout(1);",
        "global.js": "requestIdleCallback(draw);",
        "pattern.js": "/(?<=a)b/.test(text);",
    }
    assert {file for file, _, _ in lacking(files)} == set(files)


def test_what_the_notice_asks_for_came_in_exactly_the_stated_versions(lacking):
    asked = (STATIC / "js" / "old-browser.js").read_text("utf-8")
    [selector] = re.findall(r'supports\("selector\((.+?)\)"\)', asked)
    [(name, value)] = re.findall(r'supports\("([\w-]+)", "(.+?)"\)', asked)
    probe = {"probe.css": f"{selector} {{ {name}: {value} }}"}
    assert lacking(probe) == set()
    too_old = {browser for _, _, browser in lacking(probe, older_by=0.05)}
    assert too_old == {key for keys in MDN_NAMES.values() for key in keys}


def test_the_notice_names_the_stated_versions(stated, client, db):
    [notice] = re.findall(r'id="old-browser".*?</p>', client.get("/").text, re.S)
    assert [name for name, version in stated.items() if f"{name} {version}" not in notice] == []
