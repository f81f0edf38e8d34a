"""What holds over whole matches."""

from random import Random
from statistics import fmean

import pytest

from tables.bots.count import count_of
from tables.bots.holdings import CARD_OF, holdings_of
from tables.bots.levels import LEVELS
from tables.bots.play import candidates
from tables.perspective import perspective
from tables.rules.cards import RANK
from tables.rules.match import Match
from tables.rules.ruleset import CLASSIC, IHALELI, Phase
from tables.rules.shuffle import deal_hands
from tables.rules.tricks import Trick
from tables.training.measure import estimate_errors
from tests.bots.positions import move
from tests.rules.positions import play_out

both_games = pytest.mark.parametrize("ruleset", [CLASSIC, IHALELI], ids=["classic", "ihaleli"])


@pytest.fixture(scope="module", params=[(CLASSIC, 101), (IHALELI, 4)], ids=["classic", "ihaleli"])
def turns(request):
    """Random play reaches positions that the bot's own never would."""
    states = [match for seed in range(4) for match in play_out(*request.param, seed)]
    return [(m, perspective(m, m.deal.to_act)) for m in states if m.deal.to_act is not None]


@both_games
@pytest.mark.parametrize("level", sorted(set(LEVELS) - {"expert"}))
def test_four_bots_finish_matches_with_legal_moves(ruleset, level):
    for seed in "abc":
        match = Match.start(ruleset, ruleset.default_length, 0, deal_hands(seed, "", 1))
        while match.winner is None:
            assert match.deal_number < 20
            if match.deal.result:
                match = match.next_deal(deal_hands(seed, "", match.deal_number + 1))
            chosen = LEVELS[level](perspective(match, match.deal.to_act), Random(seed))
            assert chosen in match.deal.legal()
            match = match.apply(chosen)


def test_it_takes_over_any_seat_with_a_legal_move(turns):
    assert [view for _, view in turns if move(view) not in view.legal] == []


def test_the_generator_does_not_change_its_choice(turns):
    rng = Random(1)
    for _, view in turns[:300]:
        assert LEVELS["steady"](view, rng) == move(view)


def test_every_card_that_it_weighs_is_legal_and_it_weighs_leading_any_legal_suit(turns):
    for _, view in turns:
        if view.phase is Phase.PLAY:
            cards = {CARD_OF[play] for play in candidates(count_of(view), holdings_of(view.hand))}
            assert cards <= set(view.legal)
            assert view.trick.cards or {c[0] for c in cards} == {c[0] for c in view.legal}


def test_last_to_play_it_wins_as_cheaply_as_it_can(turns):
    choices = 0
    for _, view in turns:
        if len(view.trick.cards) == 3:
            winners = [
                card
                for card in view.legal
                if Trick(0, (*view.trick.cards, card)).best_card(view.trump) == card
            ]
            choices += len(winners) > 1
            assert not winners or move(view) == min(winners, key=RANK.get)
    assert choices > 20


def test_its_count_agrees_with_the_engine_and_rules_out_no_card_that_is_held(turns):
    for match, view in turns:
        if view.phase is Phase.PLAY:
            count = count_of(view)
            assert (count.to_act, tuple(count.taken)) == (view.to_act, view.taken)
            assert count.unplayed == holdings_of(sum(match.deal.hands, ()))
            for seat, hand in enumerate(match.deal.hands):
                for suit, held in enumerate(holdings_of(hand)):
                    assert held & ~count.possible[4 * seat + suit] == 0


def test_it_refuses_to_move_out_of_turn(turns):
    match, view = turns[0]
    for viewer in (None, (view.seat + 1) % 4):
        with pytest.raises(ValueError, match="turn"):
            move(perspective(match, viewer))


@both_games
def test_its_estimate_is_within_a_trick_and_unbiased(ruleset):
    errors = estimate_errors(ruleset, "test", 150)
    assert fmean(map(abs, errors)) < 0.9
    assert abs(fmean(errors)) < 0.3
