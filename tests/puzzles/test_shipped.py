"""The shipped puzzles, held to the rules and to a brute force."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from tables.certainty.search import Verdict, card_verdicts, is_sure
from tables.perspective import perspective
from tables.puzzles.ideas import IDEAS
from tables.puzzles.page import IDEA_WORDS
from tables.puzzles.shipped import shipped
from tables.puzzles.solutions import answers_in, cards_in, main_line
from tables.rules.bidding import binding_bids
from tables.rules.cards import DECK, RANK, of_suit, sort_hand
from tables.rules.match import Match
from tables.rules.record import read_record, replay
from tables.rules.ruleset import RULESETS
from tables.rules.scoring import safe_tricks, side_tricks
from tests.certainty.brute_force import BruteForce

# By the tricks that are left. With more, the brute force takes minutes.
_MOST_LAYOUTS = {1: 99, 2: 999, 3: 100, 4: 15, 5: 3}


def start_of(puzzle):
    return replay(read_record(puzzle.record))


def ours(deal):
    return side_tricks(deal.ruleset, deal.taken, 0)


def after(match, cards):
    return Match(match.length, match.deal.apply_all(cards))


def turns_of(puzzle):
    """Each turn that the player can reach: the match, the tricks still needed, and its branches."""
    start = start_of(puzzle)
    goal, waiting = ours(start.deal) + puzzle.need, [(start, puzzle.tree)]
    while waiting:
        match, turn = waiting.pop()
        assert (ours(match.deal) >= goal) == (not turn), puzzle.id
        if turn:
            yield match, goal - ours(match.deal), turn
        for card in answers_in(turn):
            waiting.append((after(match, [card, *cards_in(turn[card][0])]), turn[card][1]))


def layout_of(deal, play):
    hands, trick = [[] for _ in deal.hands], deal.trick
    for card in play:
        hands[deal.ruleset.seat_after(trick.leader, len(trick.cards))].append(card)
        trick = trick.with_card(card)
        if trick.complete:
            trick = trick._replace(leader=trick.winner(deal.trump), cards=())
    return tuple(map(sort_hand, hands))


def check_by_brute_force(puzzle):
    """Returns how many wrong cards it could check."""
    checked = 0
    for match, need, turn in turns_of(puzzle):
        most = _MOST_LAYOUTS[match.ruleset.hand_size - len(match.deal.tricks)]
        force = BruteForce(perspective(match, 0), most)
        if len(force.layouts) == most:
            continue
        sure = {card for card, tricks in force.most_tricks_by_card().items() if tricks >= need}
        assert sure == set(answers_in(turn)), puzzle.id
        layouts = force.layouts
        for card in set(turn) - sure:
            play = [card, *cards_in(turn[card])]
            layout = layout_of(match.deal, play)
            assert layout in layouts, puzzle.id
            force.layouts = [layout]
            end = replace(match.deal, hands=layout).apply_all(play)
            assert force.most_tricks_by_card()[card] == ours(end) - ours(match.deal) < need
            checked += 1
    return checked


def sample(count, tricks):
    return Random(1).sample([each for each in shipped().values() if each.tricks in tricks], count)


def test_a_thousand_cover_every_game_length_and_idea():
    puzzles = shipped().values()
    assert len(puzzles) >= 1000
    kinds = Counter((puzzle.variant, puzzle.tricks) for puzzle in puzzles)
    assert set(kinds) == {(variant, tricks) for variant in RULESETS for tricks in range(2, 6)}
    ideas = Counter(idea for puzzle in puzzles for idea in puzzle.ideas)
    assert set(ideas) == set(IDEAS) == set(IDEA_WORDS)
    assert min(ideas.values()) >= 20


def test_each_is_the_players_own_choice_with_a_goal_that_is_worth_reaching():
    for puzzle in shipped().values():
        deal = start_of(puzzle).deal
        ruleset, taken = deal.ruleset, ours(deal)
        assert (deal.to_act, len(deal.hands[0])) == (0, puzzle.tricks)
        assert puzzle.answers == answers_in(puzzle.tree) != []
        assert puzzle.natural in set(deal.legal()) - set(puzzle.answers)
        assert ruleset.seats_per_side == 1 or deal.declarer == 0
        bid = binding_bids(ruleset, deal.calls, deal.declarer, deal.contract)[0]
        if bid is not None:
            assert {taken + puzzle.need, taken + puzzle.tricks} <= set(safe_tricks(ruleset, bid))


def test_verdicts_and_refutations_of_short_puzzles_agree_with_a_brute_force():
    assert sum(map(check_by_brute_force, sample(20, tricks=(2, 3)))) >= 15


@pytest.mark.slow
def test_verdicts_and_refutations_of_longer_puzzles_agree_with_a_brute_force():
    puzzles = [*sample(60, tricks=(3,)), *sample(15, tricks=(4,))]
    assert sum(map(check_by_brute_force, puzzles)) > 60


def test_the_brute_force_notices_a_wrong_card_that_is_called_right():
    puzzle = next(each for each in shipped().values() if each.tricks == each.need == 2)
    with pytest.raises(AssertionError):
        check_by_brute_force(puzzle._replace(need=1))


@pytest.mark.slow
def test_every_turn_of_every_puzzle_has_each_legal_card_and_a_legal_loss_for_the_wrong_ones():
    for puzzle in shipped().values():
        for match, need, turn in turns_of(puzzle):
            deal = match.deal
            assert (deal.chooser, set(turn)) == (0, set(deal.legal()))
            for card in set(turn) - set(answers_in(turn)):
                play = [card, *cards_in(turn[card])]
                end = replace(deal, hands=layout_of(deal, play)).apply_all(play)
                assert end.result
                assert ours(end) - ours(deal) < need


@pytest.mark.slow
def test_the_goal_is_the_most_that_is_sure_and_the_answers_are_the_searchs():
    for puzzle in sample(200, tricks=(2, 3, 4, 5)):
        view = perspective(start_of(puzzle), 0)
        verdicts = card_verdicts(view, puzzle.need)
        assert {card for card in view.legal if verdicts[card]} == set(puzzle.answers)
        assert is_sure(view, puzzle.need + 1) is Verdict.NO


def solutions_tagged(idea):
    """For each answer: the puzzle, its deal, the card, the unseen cards and the tricks."""
    for puzzle in shipped().values():
        for card in puzzle.answers if idea in puzzle.ideas else ():
            deal = start_of(puzzle).deal
            played = {each for trick in (*deal.tricks, deal.trick) for each in trick.cards}
            own = {each for seat in deal.ruleset.side_of(0) for each in deal.hands[seat]}
            unseen = set(DECK) - played - own - set(deal.buried if deal.declarer == 0 else ())
            tricks = deal.apply_all(main_line(puzzle.tree, card)).tricks[len(deal.tricks) :]
            yield puzzle, deal, card, unseen, tricks


def is_ours(deal, trick):
    return trick.winner(deal.trump) in deal.ruleset.side_of(0)


def test_drawing_trumps_leads_a_trump_that_wins_while_others_are_out():
    for _, deal, card, unseen, tricks in solutions_tagged("draw-trumps"):
        assert (card[0], deal.trick.cards) == (deal.trump, ())
        assert of_suit(unseen, deal.trump)
        assert is_ours(deal, tricks[0])


def test_ducking_loses_a_trick_with_a_better_card_in_hand():
    for puzzle, deal, card, _, tricks in solutions_tagged("duck"):
        assert not is_ours(deal, tricks[0])
        assert any(
            deal.trick.with_card(other).best_card(deal.trump) == other
            and (other[0] != card[0] or RANK[other] > RANK[card])
            for other in set(deal.legal()) - set(puzzle.answers)
        )


def test_a_throw_in_gives_up_the_lead_and_wins_the_return_with_a_card_that_could_be_beaten():
    for _, deal, card, unseen, (first, second, *_) in solutions_tagged("throw-in"):
        assert first.cards[0] == card
        assert (is_ours(deal, first), is_ours(deal, second)) == (False, True)
        winner = second.best_card(deal.trump)
        assert any(RANK[other] > RANK[winner] for other in of_suit(unseen, winner[0]))


def test_ruffing_high_trumps_a_plain_suit_where_a_lower_trump_fails():
    for puzzle, deal, card, _, _ in solutions_tagged("ruff-high"):
        assert deal.trick.cards[0][0] != card[0] == deal.trump
        wrong = of_suit(set(deal.legal()) - set(puzzle.answers), deal.trump)
        assert min(RANK[other] for other in wrong) < RANK[card]


@pytest.mark.parametrize(
    ("idea", "holds"),
    [
        ("discard", lambda deal, card, trick: card[0] not in (trick.cards[0][0], deal.trump)),
        ("cash-first", lambda deal, card, trick: trick.best_card(deal.trump) == trick.cards[0]),
        ("drive-out", lambda deal, card, trick: trick.best_card(deal.trump)[0] == card[0]),
        ("force", lambda deal, card, trick: trick.best_card(deal.trump)[0] != card[0]),
        ("cross", lambda deal, card, trick: trick.winner(deal.trump) == deal.open_seat),
    ],
)
def test_the_other_ideas_show_in_the_first_trick(idea, holds):
    assert all(holds(deal, card, tricks[0]) for _, deal, card, _, tricks in solutions_tagged(idea))
