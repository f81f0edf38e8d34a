import pytest

from tables.bots.count import count_of
from tables.bots.holdings import holdings_of
from tables.bots.outlook import TRAITS, Outlook
from tables.rules.cards import DECK
from tables.rules.notation import read_hand
from tables.rules.ruleset import CLASSIC, IHALELI
from tests.bots.positions import bidding, playing

WHOLE = "AKQJT98765432"


@pytest.mark.parametrize(
    ("ruleset", "played", "seat", "ruled_out"),
    [
        (CLASSIC, "HJ D2", 1, f".{WHOLE}.."),
        (IHALELI, "HJ D2", 1, f"{WHOLE}.{WHOLE}.."),
        (CLASSIC, "HJ H2", 1, "..."),
        (IHALELI, "HJ H2", 1, ".AKQJ.."),
        (IHALELI, "HJ SQ H2", 2, "..."),
        (IHALELI, "HJ SQ S2", 2, f"AKQ.{WHOLE}.."),
        (CLASSIC, "S2", 0, "..."),
        (IHALELI, "S2", 0, f".{WHOLE}.{WHOLE}.{WHOLE}"),
    ],
)
def test_a_card_rules_out_what_the_rules_would_have_forced(ruleset, played, seat, ruled_out):
    count = count_of(playing(ruleset, "543.543.543.5432", played))
    expected = holdings_of(set(DECK) - set(read_hand(ruled_out)))
    assert count.possible[4 * seat : 4 * seat + 4] == expected


def test_a_card_that_two_opponents_cannot_hold_is_placed_with_the_third():
    view = playing(CLASSIC, "AKQJ.2.5432.432", "HA D6 H4 D7")
    outlook, king = Outlook(count_of(view), holdings_of(view.hand)), holdings_of(["HK"])[1]
    assert [outlook.lacks(step, 1, king) for step in (1, 2, 3)] == [1, 0, 1]
    assert len(outlook.traits(1, 1)) == TRAITS


def test_there_is_nothing_to_count_before_the_play():
    with pytest.raises(ValueError, match="not begun"):
        count_of(bidding(CLASSIC, "543.543.543.5432"))
