"""Named positions of the games that have partners, a limit on tricks, or a kitty."""

from random import Random

import pytest

from tables.bots import expert, steady
from tables.certainty.search import card_verdicts
from tables.perspective import perspective
from tables.rules.cards import RANK, of_suit
from tables.rules.ruleset import ESLI, GOMMELI, KOZMACA, Phase
from tables.rules.scoring import side_tricks
from tests.bots.positions import after
from tests.bots.search.deals import at_first_lead, dealt, view_of


def chosen(match, seat=None):
    """Its moves with several seeds."""
    view = view_of(match) if seat is None else perspective(match, seat)
    return {expert.choose(view, Random(seed)) for seed in range(3)}


def test_it_leaves_the_contract_to_a_partner_whom_its_hand_will_help():
    hands = ["AKQJ9.K82.Q7.J63", "T8.Q97.T9543.985", "762.AJT.AKJ.AQT7", "543.6543.862.K42"]
    assert chosen(after(ESLI, hands, "8 pass")) == {"pass"}


def test_it_outbids_a_partner_for_a_slam_that_wins_the_match():
    hands = ["2.AKQJ9.KQJ2.KQJ", ".T87.T9876.T9876", "AKQJT987654..A.A", "3.65432.543.5432"]
    assert chosen(after(ESLI, hands, "8 pass")) == {"13"}


def test_it_overtakes_a_partner_as_cheaply_as_the_rules_allow():
    """The partner's nine must be beaten, and the open hand cannot beat the jack."""
    hands = ["AKQT9.852.J32.T9", "J4.AJ43.T98.J876", "876.T76.AQ54.543", "532.KQ9.K76.AKQ2"]
    assert chosen(after(ESLI, hands, "8 pass pass pass S C9 CJ C3 CQ H9 H2")) == {"HJ"}


@pytest.mark.parametrize("bot", [steady, expert], ids=["steady", "expert"])
def test_a_defender_mostly_returns_its_partners_lead(bot):
    """A lead at random would return it about one time in three."""
    rng, returned = Random(0), []
    for number in range(80):
        match = dealt(ESLI, "returns", number)
        while len(match.deal.tricks) < 7:
            view = perspective(match, match.deal.to_act)
            led = [trick.cards[0][0] for trick in view.tricks if trick.leader == view.seat ^ 2]
            leads = led and not view.trick.cards and view.declarer % 2 != view.seat % 2
            if leads and of_suit(view.hand, led[-1]):
                returned.append(bot.choose(view, rng)[0] == led[-1])
            match = match.apply(steady.choose(view, rng))
    assert len(returned) > 40
    assert sum(returned) / len(returned) > 0.7


def test_it_chooses_the_open_hands_card_knowing_the_declarers():
    """The declarer's ace is bare, so the king would be wasted under it."""
    hands = ["AKQJ9.8642.A.J63", "T8.AQ9.9543.K854", "762.JT3.KQ8.AQT7", "543.K75.JT762.92"]
    match = after(ESLI, hands, "8 pass pass pass S H2 HA H3 H5 D3")
    assert chosen(match, seat=0) == {"D8"}


def test_it_bids_0_on_a_hand_that_cannot_win_a_trick():
    hands = [".65432.5432.5432", "AKQJ.AKQ.876.876", "T987.JT9.AKQ.JT9", "65432.87.JT9.AKQ"]
    assert chosen(after(KOZMACA, hands)) == {"0"}


def test_after_a_bid_of_0_it_throws_its_most_dangerous_loser():
    hands = ["AKQJ.AQ5.876.876", ".K432.5432.Q5432", "T987.JT9.AKQ.JT9", "65432.876.JT9.AK"]
    assert chosen(after(KOZMACA, hands, "5 0 4 3 HA")) == {"HK"}


def test_it_leads_low_through_a_bid_of_0():
    hands = ["AKQJ.A52.A62.A62", ".T943.9543.T9543", "T987.KQJ.KQJ.J87", "65432.876.T87.KQ"]
    assert all(RANK[card] <= 6 for card in chosen(after(KOZMACA, hands, "4 0 4 3")))


def test_with_too_many_tricks_in_sight_it_sheds_a_winner():
    hands = ["T98.AQ54.876.876", "AKQ.K32.5432.543", "J7.JT9.AKQ.QJT92", "65432.876.JT9.AK"]
    assert chosen(after(KOZMACA, hands, "2 1 4 3 HA")) == {"HK"}
    unlimited = after(KOZMACA.with_rules(over_limit=0), hands, "2 4 4 3 HA")
    assert chosen(unlimited) <= {"H2", "H3"}


@pytest.mark.parametrize("blind", [True, False])
def test_it_buries_neither_trumps_nor_winners(blind):
    hands = ["AKQJ98.AK32.A43.A32", "T76.QJT9.KQJT.KQJT9", "5432.8765.9876.8765"]
    match = after(GOMMELI.with_rules(blind_bury=blind), hands, "9 pass pass S")
    while match.deal.phase is Phase.BURY:
        match = match.apply(expert.choose(view_of(match), Random(0)))
    assert all(card[0] != "S" and RANK[card] <= 5 for card in match.deal.buried)


@pytest.mark.parametrize("ruleset", [ESLI, GOMMELI], ids=lambda game: game.key)
def test_it_keeps_a_contract_that_it_cannot_lose(ruleset):
    """In endings where one card is sure of the contract and another is not, with few guesses."""
    rng, tried = Random(0), 0
    for number in range(160):
        match = at_first_lead(dealt(ruleset, "sure", number), rng)
        while (
            len(match.deal.tricks) < ruleset.hand_size - 3
            or match.deal.to_act != match.deal.declarer
        ):
            match = match.apply(rng.choice(match.deal.legal()))
        view = view_of(match)
        taken = side_tricks(ruleset, view.taken, view.seat)
        for need in (1, 2, 3):
            verdicts = card_verdicts(view, need)
            if any(verdicts.values()) and not all(verdicts.values()):
                assert verdicts[expert.choose(view._replace(contract=taken + need), rng, budget=0)]
                tried += 1
    assert tried > 10
