"""Every way through every lesson is legal, and what the lesson says of it is true."""

import re
from itertools import combinations
from random import Random

import pytest
from django.conf import settings

from tables.board.pieces import pieces_in
from tables.bots import steady
from tables.learn.lessons import FIRST, LESSONS
from tables.learn.scripts import Ask, Others, PlayOn, Skip, for_the_page
from tables.perspective import perspective
from tables.rules.match import Match
from tables.rules.notation import read_hand
from tables.rules.ruleset import RULESETS, Phase

SCRIPTS = [(variant, script) for variant, lesson in LESSONS.items() for script in lesson.scripts]
each_script = pytest.mark.parametrize(("variant", "script"), SCRIPTS)


def after(match, moves):
    for move in moves:
        match = match.apply(move)
    return match


def start(variant, script):
    hands = tuple(map(read_hand, script.hands.split()))
    size = len(hands[0])
    ruleset = RULESETS[variant].with_rules(hand_size=size, highest_bid=size)
    match = Match.start(ruleset, ruleset.default_length, script.dealer, hands)
    return after(match, script.opening.split())


def played_on(match):
    deal = match.deal
    if deal.phase is Phase.SCORED:
        yield match
        return
    for move in deal.legal() if deal.to_act == 0 else deal.legal()[-1:]:
        yield from played_on(match.apply(move))


def outcomes(match, step):
    if isinstance(step, Ask):
        assert match.deal.chooser == 0
        at_once = match.deal.ruleset.kitty_size if match.deal.phase is Phase.BURY else 1
        played = {card for trick in match.deal.tricks for card in trick.cards}
        unplayed = [move for move in step.moves.split() if move not in played]
        return [after(match, moves) for moves in combinations(unplayed, at_once)]
    if isinstance(step, Others):
        for move in step.moves.split():
            assert match.deal.chooser != 0
            match = match.apply(move)
    elif isinstance(step, PlayOn):
        return list(played_on(match))
    elif isinstance(step, Skip):
        while match.deal.phase is not Phase.SCORED:
            match = match.apply(steady.choose(perspective(match, match.deal.to_act), Random(0)))
    return [match]


def endings(variant, script):
    matches = [start(variant, script)]
    for step in script.steps:
        matches = [each for match in matches for each in outcomes(match, step)]
    assert matches
    return matches


def test_every_game_has_a_lesson():
    assert set(LESSONS) == set(RULESETS)


@each_script
def test_the_hands_are_even_and_share_no_card(variant, script):
    hands = [read_hand(hand) for hand in script.hands.split()]
    assert len(hands) == RULESETS[variant].seats
    assert len({card for hand in hands for card in hand}) == len(hands) * len(hands[0])


@pytest.mark.parametrize("variant", LESSONS)
def test_whatever_the_pupil_chooses_they_make_their_bid(variant):
    for match in endings(variant, LESSONS[variant].scripts[-1]):
        assert match.totals[0] > 0


def test_the_first_tricks_are_lost_won_lost_and_trumped():
    for match in endings(FIRST, LESSONS[FIRST].scripts[0]):
        assert [trick.winner("S") for trick in match.deal.tricks] == [1, 0, 2, 0]


@each_script
def test_a_sentence_names_only_cards_that_the_pupil_can_see(variant, script):
    match = start(variant, script)
    for step in script.steps:
        view = perspective(match, 0)
        named = re.findall(r"%\(([SHDC]\w)\)s", str(getattr(step, "words", "")))
        assert set(named) <= {*view.hand, *view.open_hand, *view.trick.cards}
        match = outcomes(match, step)[0]


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_the_first_lesson_can_be_read_in_under_a_minute_and_a_half(language):
    """At 150 words a minute, which leaves as long for the play."""
    scripts = [for_the_page(script, pieces_in(language)) for script in LESSONS[FIRST].scripts]
    said = " ".join(step["words"] for script in scripts for step in script["steps"])
    assert 80 < len(re.sub("<[^>]*>", "", said).split()) < 225
