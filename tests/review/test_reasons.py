"""A reason compares the two moves, and agrees with the verdict."""

from collections import Counter
from random import Random
from statistics import fmean, stdev

import pytest
from django.conf import settings

from tables.board.pieces import pieces_in
from tables.bots import easy, steady
from tables.perspective import perspective
from tables.review import sentences
from tables.review.contrasts import Contrast, Fact
from tables.review.decisions import Decision
from tables.review.judging import Mistake, compared, play_out
from tables.review.measures import Measure, Measured
from tables.review.outcomes import Outcome
from tables.review.reasons import Reason
from tables.review.sentences import reason_html
from tables.rules.card_sources import Seeded
from tables.rules.match import Match
from tables.rules.ruleset import GOMMELI, IHALELI, KOZMACA, RULESETS, Phase
from tests.review import oracle

NAMES = [f"Seat{seat}" for seat in range(4)]


def choices(ruleset, deals, seed):
    """Each position with a choice in deals between easy bots, with a move and another."""
    rng = Random(seed)
    for number in range(deals):
        match = Match(ruleset.default_length, Seeded(seed, ruleset.key).deal(ruleset, number + 1))
        while (chooser := match.deal.chooser) is not None:
            view = perspective(match, chooser)
            move = easy.choose(view, rng)
            others = [each for each in view.legal if each != move]
            if others:
                yield match, view, move, rng.choice(others[:5] if view.phase == "bid" else others)
            match = match.apply(move)


def read(match, view, mistake):
    """Checks any fact, and returns it with the measured sentence and its figures."""
    pieces = pieces_in("en")
    html = reason_html(view, mistake, NAMES, pieces)
    moves = {"made": pieces.move(mistake.made), "better": pieces.move(mistake.better)}
    fact, measured = oracle.parts(html)
    for part in filter(None, (fact, measured)):
        assert all(role in oracle.words(part, moves) for role in ("MADE", "BETTER")), part
    text, known = oracle.words(measured, moves), None
    if fact:
        position = oracle.Position(match.deal, mistake.made, mistake.better)
        more_tricks = "too many" not in text
        assert (mistake.tricks_lost > 0) is more_tricks
        known = oracle.check_fact(
            position, oracle.words(fact, moves), oracle.figures(fact), more_tricks
        )
    return known, text, oracle.figures(measured)


def test_every_fact_is_true_of_the_deal_and_points_the_verdicts_way():
    gains = (Outcome(0, 3, 0, 0, 0), Outcome(9, 4, 0, 0, 0))
    sheds = (Outcome(0, 5, 60, 60, 0), Outcome(9, 4, 10, 10, 0))
    seen = Counter()
    for ruleset in (*RULESETS.values(), GOMMELI.with_rules(blind_bury=False)):
        verdicts = [(1, gains), *([(-1, sheds)] if ruleset is KOZMACA else [])]
        for match, view, *moves in choices(ruleset, 25, "facts"):
            for made, better in (moves, moves[::-1]):
                for tricks, outcomes in verdicts:
                    mistake = Mistake(1, 1, made, better, 9, 1, tricks, outcomes)
                    seen[read(match, view, mistake)[0]] += 1
    assert seen.total() - seen[None] > 5000
    assert len(seen.keys() - {None}) == len(Fact)


def test_the_oracle_refuses_a_fact_about_the_wrong_move():
    refused = 0
    for match, view, made, better in choices(IHALELI, 5, "swapped"):
        pieces, mistake = pieces_in("en"), Mistake(1, 1, made, better, 9, 1, 1)
        if fact := oracle.parts(reason_html(view, mistake, NAMES, pieces))[0]:
            text = oracle.words(fact, {"made": pieces.move(made), "better": pieces.move(better)})
            with pytest.raises(AssertionError):
                oracle.check_fact(
                    oracle.Position(match.deal, better, made), text, oracle.figures(fact), True
                )
            refused += 1
    assert refused > 30


def played_on(match, move):
    """With the real hidden cards, which the review never sees."""
    match, rng = match.apply(move), Random(0)
    while (chooser := match.deal.chooser) is not None:
        match = match.apply(steady.choose(perspective(match, chooser), rng))
    return match.deal


@pytest.mark.slow
def test_the_figures_favour_the_better_move_and_come_true_when_the_deals_are_played_on():
    delivered, positions = {name: [] for name in ("making", "going down", "too many", "tricks")}, 0
    for ruleset in RULESETS.values():
        played = Counter()
        for match, view, *moves in choices(ruleset, 10, "figures"):
            sample = play_out(Decision(1, view, moves[0]), moves[1:], 40, sample=1)
            positions += 1
            order = sample.points.mean(axis=1).argsort()
            made, better = (moves[at] for at in order)
            rows = sample._make([(made, better), *(each[order] for each in sample[1:])])
            mistake = compared(Decision(1, view, made), [rows])
            if mistake.cost < 0.1:
                continue
            _, text, figures = read(match, view, mistake)
            name, count, more_is_better = oracle.claim(text)
            sign = 1 if more_is_better else -1
            assert sign * (figures["better"] - figures.get("made", 0)) > 0, text
            if name in delivered and played[name] < 40 and mistake.cost > mistake.margin / 2:
                played[name] += 1
                worse, best = (count(played_on(match, move), view.seat) for move in (made, better))
                delivered[name].append(sign * (best - worse))
    assert positions > 2000
    for name, gains in delivered.items():
        assert fmean(gains) > 2 * stdev(gains) / len(gains) ** 0.5, name


@pytest.mark.parametrize("language", dict(settings.LANGUAGES))
def test_every_sentence_names_both_moves_and_keeps_a_name_as_text(language, monkeypatch):
    view = next(view for _, view, *_ in choices(IHALELI, 1, "") if view.phase is Phase.PLAY)
    pieces, mistake = pieces_in(language), Mistake(1, 1, "HA", "C2", 9, 1, 1)
    reasons = [Reason(None, Measured(measure, 1, 2)) for measure in Measure]
    reasons += [Reason(Contrast(fact, 1, 2, "D5", 1), reasons[0].measured) for fact in Fact]
    for reason in reasons:
        monkeypatch.setattr(sentences, "reason_for", lambda *_, reason=reason: reason)
        html = reason_html(view, mistake, ["<i>x"] * 4, pieces)
        times = 2 if reason.contrast else 1
        assert html.count(pieces.move("HA")) == html.count(pieces.move("C2")) == times
        assert "<i>x" not in html
