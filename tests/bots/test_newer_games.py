"""Positions with one sound answer in Eşli, Koz Maça and Gömmeli, and under house rules.

Seat 0 bids first. Hands are given from seat 0 on.
"""

from random import Random

import pytest

from tables.bots import easy, steady
from tables.perspective import perspective
from tables.rules.house_rules import with_options
from tables.rules.ruleset import ESLI, GOMMELI, IHALELI, KOZMACA, Phase
from tests.bots.positions import after

levels = pytest.mark.parametrize("bot", [easy.choose, steady.choose], ids=["easy", "steady"])


def under(game, **options):
    return with_options(game, options)[0]


def move(match, bot=steady.choose, seat=None):
    return bot(perspective(match, match.deal.to_act if seat is None else seat), Random(0))


def call(ruleset, hand, calls="", bot=steady.choose):
    seat = len(calls.split()) % ruleset.seats
    return move(after(ruleset, [None] * seat + [hand], calls), bot)


GOOD, WEAK = "AKQ952.A84.K6.85", "8532.743.962.J54"
SPADES = "8 pass pass pass S"


@levels
def test_in_esli_it_bids_a_good_hand_and_passes_a_weak_one(bot):
    assert call(ESLI, GOOD, "pass", bot) in ("8", "9")
    assert call(ESLI, WEAK, "pass", bot) == "pass"


@levels
def test_in_esli_it_does_not_outbid_its_partner_with_a_hand_that_will_help(bot):
    assert call(ESLI, "AQ952.K84.K6.Q85", "8 pass", bot) == "pass"


def test_in_esli_it_outbids_its_partner_with_a_long_suit_that_is_useless_unless_trump():
    assert call(ESLI, "AKQJT9852.3.K6.5", "8 pass") != "pass"


def test_in_esli_it_takes_the_contract_from_a_rival_with_a_strong_hand():
    assert call(ESLI, "AKQJ95.AK4.A62.8", "8") in ("9", "10")


def test_in_esli_it_bids_every_trick_when_that_wins_the_match():
    assert call(ESLI, "AKQJT98765.A.A.A") == call(ESLI, "AKQJT98765432...", "8 pass") == "13"
    assert call(under(ESLI, slam_wins=False), "AKQJT98765.A.A.A") != "13"


# In Eşli's play, the hands are the declarer's, a defender's, the open one and another defender's.


@levels
def test_in_esli_made_to_beat_its_partner_it_uses_its_lowest_card_that_does(bot):
    hands = ("AKQT9.52.J32.T92", "J4.T943.T98.J876", "876.876.AQ54.543", "532.AKQJ.K76.AKQ")
    assert move(after(ESLI, hands, f"{SPADES} H2 H9 H6"), bot) == "HJ"


@levels
def test_in_esli_made_to_trump_its_partner_it_uses_its_lowest_trump(bot):
    hands = ("AQT94.652.J32.T9", "J.AKQJT.T98.J876", "87.98743.AQ5.543", "K6532..K764.AKQ2")
    assert move(after(ESLI, hands, f"{SPADES} H2 HT H3"), bot) == "S2"


def test_in_esli_it_returns_its_partners_lead():
    for suit, hands in (
        ("H", ("AKQT9.T52.J32.A2", "J4.KQ93.T98.K876", "876.J87.AKQ.J543", "532.A64.7654.QT9")),
        ("D", ("AKQT9.J32.T52.A2", "J4.T98.KQ93.K876", "876.AKQ.J87.J543", "532.7654.A64.QT9")),
    ):
        match = after(ESLI, hands, f"{SPADES} C2 CK C3 C9 {suit}Q {suit}7 {suit}A {suit}2")
        assert move(match)[0] == suit


def test_in_esli_a_defender_saves_its_ace_when_the_open_hand_cannot_beat_less():
    hands = ("AKQT9.852.J32.T9", "J4.AJ43.T98.J876", "876.T76.AQ54.543", "532.KQ9.K76.AKQ2")
    played = f"{SPADES} C9 CJ C3 CQ H9 H2"
    assert move(after(ESLI, hands, played)) == "HJ"


def test_in_esli_a_defender_spends_its_ace_when_the_open_hand_would_beat_less():
    hands = ("AKQT9.852.J32.T9", "J4.AJ43.T98.J876", "876.K76.AQ54.543", "532.QT9.K76.AKQ2")
    assert move(after(ESLI, hands, f"{SPADES} C9 CJ C3 CQ H9 H2")) == "HA"


def test_in_esli_the_declarer_leads_toward_the_open_hands_void_and_draws_no_trump_from_it():
    hands = ("AKQJT.86543.32.2", None, "987..87654.76543", None)
    assert move(after(ESLI, hands, SPADES))[0] == "H"


def test_in_esli_the_declarer_draws_trumps_before_running_a_long_suit():
    hands = ("AKQJT.AKQJT.32.2", None, "987.432.A654.A43", None)
    assert move(after(ESLI, hands, SPADES))[0] == "S"


def test_in_esli_for_the_declarer_the_open_hand_is_played_with_both_hands_in_view():
    hands = ("AKQT9.T52.KJ2.A2", "J4.KQ93.T98.K876", "876.J87.AQ4.J543", "532.A64.7653.QT9")
    match = after(ESLI, hands, f"{SPADES} D2 D8")
    assert match.deal.chooser == 0
    assert move(match, seat=0) == "DQ"


@pytest.mark.parametrize("open_hand", [True, False])
def test_in_esli_choosing_for_itself_the_declarers_partner_trumps_low(open_hand):
    hands = ("AKQT9.T652.J32.2", "J4.KQ943.T98.K87", "8762..AQ54.J6543", "53.AJ87.K76.AQT9")
    assert move(after(under(ESLI, open_hand=open_hand), hands, f"{SPADES} H2 H9")) == "S2"


def test_in_kozmaca_it_bids_so_that_its_likely_tricks_are_in_the_safe_range():
    assert call(KOZMACA, "AKQJ9.A84.A62.85") in ("5", "6", "7")
    assert call(KOZMACA, "K52.A84.K962.J85") in ("1", "2", "3")


def test_in_kozmaca_it_bids_0_with_small_cards_but_never_with_a_high_trump():
    assert call(KOZMACA, "2.5432.6432.7532", "4 4 4") == "0"
    assert call(KOZMACA, "A.5432.6432.7532", "4 4 4") == "1"


def test_in_kozmaca_having_bid_0_it_sheds_its_highest_card_that_loses():
    hands = ("AKQ.AKQ.T987.T98", "2.J932.6432.7532")
    assert move(after(KOZMACA, hands, "6 0 3 3 HA")) == "HJ"


def test_in_kozmaca_it_throws_a_king_under_an_ace_only_when_it_fears_too_many_tricks():
    hands = ("JT9.AT8.T987.T98", "AKQ.K32.A432.A75")
    assert move(after(KOZMACA, hands, "2 1 3 3 HA")) == "HK"
    assert move(after(KOZMACA, hands, "2 5 3 3 HA")) == "H2"


def test_in_kozmaca_it_attacks_a_bid_of_0_by_leading_low():
    assert move(after(KOZMACA, ["AK93.A32.A32.A32"], "3 3 3 0"))[1] == "2"


def test_in_kozmaca_it_holds_its_ace_back_so_that_a_bid_of_0_must_take_the_lead():
    hands = ("JT9.T82.T987.T98", "AKQ.A43.K432.A75")
    assert move(after(KOZMACA, hands, "3 3 0 3 H2")) == "H3"
    assert move(after(KOZMACA, hands, "3 3 3 3 H2")) == "HA"


def test_in_kozmaca_easy_stops_taking_tricks_once_its_bid_is_made():
    hands = ("JT9.AK2.T987.T98", "AKQ.QJT9.AKQ.AKQ", "8765.876.J65.J76", "432.543.432.5432")
    assert move(after(KOZMACA, hands, "1 9 1 1 HA H9 H6 H3"), easy.choose) == "H2"
    assert move(after(KOZMACA, hands, "2 9 1 1 HA H9 H6 H3"), easy.choose) == "HK"


STRONG = "AKQJ952.AK84.76.853"


@levels
def test_in_gommeli_it_bids_a_good_hand_of_16_and_passes_a_weak_one(bot):
    assert call(GOMMELI, STRONG, "pass", bot) != "pass"
    assert call(GOMMELI, "8532.7432.9632.J542", "pass", bot) == "pass"


def test_in_gommeli_it_names_a_suit_longer_than_a_hand_of_13_could_fill():
    assert move(after(GOMMELI, ["A.AKQJT98765432.A.A"], "8 pass pass")) == "H"


@levels
@pytest.mark.parametrize("blind", [True, False])
def test_in_gommeli_it_buries_neither_a_trump_nor_an_ace(bot, blind):
    match = after(under(GOMMELI, blind_bury=blind), [STRONG], "8 pass pass S")
    while match.deal.phase is Phase.BURY:
        match = match.apply(move(match, bot))
    assert not [card for card in match.deal.buried if card[0] == "S" or card[1] == "A"]


def test_in_gommeli_it_buries_a_short_weak_suit_whole():
    hands = ("AKQJ952.AK843.76.A3", "T87.QJT.AKQJT.KQJT9", "643.976.985432.8765")
    match = after(under(GOMMELI, blind_bury=False), hands, "8 pass pass S")
    while match.deal.phase is Phase.BURY:
        match = match.apply(move(match))
    assert {"D7", "D6"} <= set(match.deal.buried)


def test_in_gommeli_it_buries_trumps_when_it_holds_too_little_else():
    match = after(GOMMELI, ["AKQJT98765432.2.2.2"], "8 pass pass S H2 D2 C2")
    assert move(match) == "S2"


def test_under_ihalelis_house_rules_it_opens_at_4_with_a_hand_that_is_not_worth_5():
    hands = ("AKJ9.A84.962.J85", "AK952.K84.96.J85", "KQ952.A84.96.Q85", "AQ95.K84.K62.J85")
    assert "4" in {call(under(IHALELI, min_bid=4), hand, "pass") for hand in hands}


def test_under_ihalelis_house_rules_it_jumps_for_tens_but_not_when_only_tricks_score():
    hand, calls = "AKQJT92.AK3.A2.3", "pass pass 5"
    assert int(call(under(IHALELI, slam_wins=True), hand, calls)) >= 8
    assert int(call(under(IHALELI, scoring="tricks"), hand, calls)) <= 8


def test_under_ihalelis_house_rules_it_draws_trumps_at_once_where_they_may_be_led():
    match = after(under(IHALELI, break_trump=False), ["AKQJT9.AKQJ.32.2"], "5 pass pass pass S")
    assert move(match)[0] == "S"
