"""Every sentence that a hint can say is true, and can be read in every language."""

import re

import pytest
from django.conf import settings

from tables.board.pieces import pieces_in
from tables.bots.reasons import Fact, Versus, Why, reason_for
from tables.hints.facts import DIFFERENCES, FACTS
from tables.hints.fragments import advice_frame
from tables.hints.reasons import SENTENCES
from tables.rules.cards import RANK, of_suit
from tables.rules.ruleset import CLASSIC, Phase
from tests.bots.positions import bidding
from tests.hints.oracle import card_claims, claims_before_play
from tests.hints.positions import every_hint

pytestmark = pytest.mark.slow

NAMES = ("Ali", "Banu", "Cem", "Defne")


def sentences_of(advice):
    return [advice.reason, *advice.facts, *([advice.other.versus] if advice.other else [])]


@pytest.fixture(scope="module")
def hints():
    return list(every_hint(24))


def test_every_sentence_is_true_of_the_real_hands_under_any_house_rules(hints):
    assert len(hints) > 20_000
    for deal, view, advice in hints:
        claims = card_claims if view.phase is Phase.PLAY else claims_before_play
        for said in sentences_of(advice):
            # A runner-up may have an idea of its own.
            its_own = advice.other and said is advice.other.versus and isinstance(said.why, Why)
            about = advice._replace(moves=(advice.other.move,)) if its_own else advice
            assert claims(deal, view, about, said)[said.why](), (said, advice, view, deal.hands)


def test_every_sentence_is_said_and_differs_in_each_language(hints):
    examples = {said.why: advice for _, _, advice in hints for said in sentences_of(advice)}
    # Random play seldom comes to these, and `test_certainty.py` looks for them.
    rare = {Why.SURE_TO_ESCAPE, Versus.ALSO_SURE}
    assert set(examples) | rare == {*Why, *Fact, *Versus} == set(SENTENCES | FACTS | DIFFERENCES)
    for advice in examples.values():
        frames = {advice_frame(advice, NAMES, 1, language) for language, _ in settings.LANGUAGES}
        assert len(frames) == len(settings.LANGUAGES)
        assert not any(re.search(r"%\(|<bdi></bdi>|&lt;", frame) for frame in frames)


def test_the_other_move_is_legal_and_never_an_equal_neighbour(hints):
    for deal, view, advice in hints:
        (move, *_), other = advice.moves, advice.other and advice.other.move
        assert other is None or other in set(view.legal) - set(advice.moves)
        if view.phase is not Phase.PLAY:
            assert other or view.phase is Phase.BURY
        elif other is None:
            assert {card[0] for card in view.legal} == {move[0]}
        elif other[0] == move[0]:
            others = [hand for seat, hand in enumerate(deal.hands) if seat != deal.to_act]
            live = of_suit(sum(others, (*deal.trick.cards, *deal.buried)), move[0])
            low, high = sorted((RANK[move], RANK[other]))
            assert any(low < RANK[card] < high for card in live)


def test_every_call_comes_with_a_chance(hints):
    calls = [advice for _, view, advice in hints if view.phase is Phase.BID]
    assert all(advice.facts[0].chance for advice in calls)
    assert {advice.moves for advice in calls} >= {("pass",), ("0",), ("16",)}


def test_a_name_stays_text_and_is_isolated(hints):
    advice = next(each for _, _, each in hints if each.facts and each.facts[0].why is Fact.VOID)
    frame = advice_frame(advice, ["<i>%(suit)s{0}"] * 4, 1, "ar")
    assert "<bdi>&lt;i&gt;%(suit)s{0}</bdi>" in frame


def test_arabic_counts_trumps_in_the_right_plural(hints):
    frames = {
        said.number: advice_frame(advice, pieces_in("ar").bot_names, 1, "ar")
        for _, _, advice in hints[::7]
        for said in advice.facts
        if said.why is Fact.TRUMPS_OUT
    }
    forms = {1: "ورقة واحدة", 2: "ورقتان", 5: "<bdi>5</bdi> أوراق", 11: "<bdi>11</bdi> ورقة"}
    assert all(f"الطرنيب {form}." in frames[number] for number, form in forms.items())


def test_an_illegal_move_has_no_reason():
    with pytest.raises(ValueError, match="cannot make"):
        reason_for(bidding(CLASSIC, "AKQJ.432.432.432"), "pass")
