"""What holds of steady and easy in every game, under any house rules."""

from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

from tables.bots import easy, steady
from tables.bots.count import count_of
from tables.bots.holdings import holdings_of
from tables.bots.stalemate import PATIENCE, stands_aside
from tables.perspective import perspective
from tables.rules.cards import DECK, sort_hand
from tables.rules.house_rules import with_options
from tables.rules.match import Match
from tables.rules.ruleset import ESLI, GOMMELI, IHALELI, KOZMACA, RULESETS, Phase
from tables.rules.shuffle import deal_hands
from tables.training.arena import play_board, play_deal, standing
from tables.training.measure import estimate_errors
from tests.bots.positions import bidding
from tests.rules.house_rules import random_rules

levels = pytest.mark.parametrize("bot", [easy.choose, steady.choose], ids=["easy", "steady"])
newer_games = pytest.mark.parametrize("game", [ESLI, KOZMACA, GOMMELI], ids=lambda game: game.key)


def hands_of(ruleset, seed, number=1):
    return deal_hands(str(seed), "", number, ruleset.seats, ruleset.hand_size)


@pytest.fixture(scope="module", params=RULESETS.values(), ids=RULESETS)
def turns(request):
    """Each turn with each seat that may choose it. Random moves go where a bot's never would."""
    found = []
    for seed in range(8):
        rng = Random(seed)
        ruleset, length = random_rules(request.param, rng)
        match = Match.start(ruleset, length, seed % ruleset.seats, hands_of(ruleset, seed))
        while not (deal := match.deal).result:
            found += [(match, seat) for seat in {deal.to_act, deal.chooser}]
            match = match.apply(rng.choice(deal.legal()[: 3 if deal.phase is Phase.BID else None]))
    return found


def with_other_secrets(match, seat, rng):
    """Every card that `seat` has not seen is dealt anew: in hands, buried, or in the kitty."""
    deal, view = match.deal, perspective(match, seat)
    played = [card for trick in (*view.tricks, view.trick) for card in trick.cards]
    seen = {*view.hand, *view.open_hand, *view.kitty, *view.buried, *played}
    hidden = [card for card in DECK if card not in seen]
    swap = dict(zip(hidden, rng.sample(hidden, len(hidden)), strict=True))

    def swapped(cards):
        return tuple(swap.get(card, card) for card in cards)

    hands = tuple(sort_hand(swapped(hand)) for hand in deal.hands)
    deal = replace(deal, hands=hands, kitty=swapped(deal.kitty), buried=swapped(deal.buried))
    return replace(match, deal=deal)


@levels
def test_its_move_is_legal_and_no_hidden_card_changes_it(turns, bot):
    for number, (match, seat) in enumerate(turns):
        move = bot(perspective(match, seat), Random(number))
        assert move in match.deal.legal()
        other = with_other_secrets(match, seat, Random(number))
        assert bot(perspective(other, seat), Random(number)) == move


def test_the_count_follows_the_play_and_rules_out_no_card_that_is_held(turns):
    for match, seat in turns:
        if (deal := match.deal).phase is Phase.PLAY:
            count = count_of(perspective(match, seat))
            assert (count.to_act, *count.taken[: len(deal.taken)]) == (deal.to_act, *deal.taken)
            for holder, hand in enumerate(deal.hands):
                for suit, held in enumerate(holdings_of(hand)):
                    assert held & ~count.possible[4 * holder + suit] == 0


@newer_games
def test_steadys_estimate_of_a_hand_is_close_and_unbiased(game):
    errors = estimate_errors(game, "test", 60)
    assert fmean(map(abs, errors)) < 1.4
    assert abs(fmean(errors)) < 0.6


@pytest.mark.slow
@newer_games
@pytest.mark.parametrize("contestant", ["easy", "random"])
def test_easy_and_random_cards_lose_clearly_to_steady(game, contestant):
    result = standing([play_board(game.key, contestant, "test", board) for board in range(12)])
    assert result.points_a_deal.value + result.points_a_deal.margin < 0
    assert result.wins.value < 0.7 / len(game.sides)


@levels
def test_in_a_stuck_match_only_the_leader_bids(bot):
    ruleset, length = with_options(IHALELI, {"defenders_need": 2, "target": 1001})
    view = bidding(ruleset, "AKQJ92.AK3.A2.32")._replace(length=length, results=(None,) * PATIENCE)
    leading, trailing = (view._replace(totals=(own, -50, -70, -90)) for own in (-40, -60))
    assert bot(leading, Random(0)) != "pass"
    assert bot(trailing, Random(0)) == "pass"
    assert not stands_aside(trailing._replace(totals=(-60, 200, -70, -90)))
    assert not stands_aside(trailing._replace(results=trailing.results[1:]))
    assert not stands_aside(trailing._replace(ruleset=IHALELI))


@pytest.mark.slow
@levels
@pytest.mark.parametrize(
    ("game", "harshest"),
    [
        *((game, {"scoring": "tens", "defenders_need": 2}) for game in (IHALELI, ESLI, GOMMELI)),
        (IHALELI, {"scoring": "tricks", "defenders_need": 2}),
        (KOZMACA, {"over_limit": 2}),
    ],
    ids=["ihaleli", "esli", "gommeli", "ihaleli by tricks", "kozmaca"],
)
def test_a_table_of_bots_reaches_the_highest_target(bot, game, harshest):
    ruleset, length = with_options(game, harshest | {"target": 1001})
    match, bots, rng = Match.start(ruleset, length, 0, hands_of(game, 0)), [bot] * 4, Random(0)
    while (match := play_deal(match, bots, rng)).winner is None:
        assert match.deal_number < 800
        match = match.next_deal(hands_of(game, 0, match.deal_number + 1))
