import pytest

from tables.talk.fragments import EMOJI, SENTENCES
from tables.talk.phrases import Phrase
from tests.harness.client import Visitor
from tests.harness.gathering import four_visitors, gather


def bubbles(page):
    return {place: html for place, html in page.fragments.items() if place.startswith("said-")}


def test_every_phrase_has_its_words():
    assert sorted([*SENTENCES, *EMOJI]) == sorted(Phrase)


def test_each_viewer_hears_a_phrase_in_their_language_at_the_speakers_seat(site):
    code, pages = gather([Visitor(site.url, language) for language in ("en", "ar")])
    pages.append(Visitor(site.url).connect(code))
    pages[0].send("say", phrase="good_luck")
    own, other, spectator = (bubbles(page.wait_for(bubbles)) for page in pages)
    assert "Good luck" in own["said-bottom"]
    assert "حظًا موفقًا" in other["said-left"]
    assert spectator == own


@pytest.mark.parametrize("phrase", ["ace of spades", "", None, ["hello"], 1])
def test_free_text_is_refused(site, phrase):
    visitor = Visitor(site.url)
    page = visitor.connect(visitor.open_table())
    page.send("say", phrase=phrase)
    assert page.refusal() == "MALFORMED"


def test_a_spectator_cannot_talk(site):
    page = Visitor(site.url).connect(Visitor(site.url).open_table())
    page.send("say", phrase="hello")
    assert page.refusal() == "WATCHING"


def test_a_fourth_phrase_in_a_row_is_refused_and_reaches_nobody(site):
    _, (talker, listener, *_) = gather(four_visitors(site.url))
    for _ in range(4):
        talker.send("say", phrase="tea")
    assert talker.refusal() == "TOO_FAST"
    listener.send("say", phrase="thanks")
    listener.wait_for(lambda page: "said-bottom" in page.fragments)
    assert sum("☕" in frame for frame in listener.frames) == 3
