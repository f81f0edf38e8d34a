from tables.rules.match import places_of, winner_of
from tables.rules.ruleset import CLASSIC, IHALELI


def test_classic_is_won_on_reaching_the_target():
    assert winner_of(CLASSIC, 100, (0, 90, 0, 0), deals=200) is None
    assert winner_of(CLASSIC, 100, (0, 100, 0, 0), deals=2) == 1


def test_the_highest_of_several_over_the_target_wins():
    assert winner_of(CLASSIC, 101, (110, 110, 120, 0), deals=3) == 2


def test_ihaleli_is_won_after_its_last_deal_even_below_zero():
    assert winner_of(IHALELI, 8, (400, 0, 0, 0), deals=7) is None
    assert winner_of(IHALELI, 8, (-40, -9, -50, -60), deals=8) == 1


def test_a_shared_lead_means_another_deal():
    assert winner_of(CLASSIC, 101, (120, 120, 110, 0), deals=3) is None
    assert winner_of(IHALELI, 8, (70, 70, 0, 0), deals=8) is None
    assert winner_of(IHALELI, 8, (71, 72, 0, 0), deals=9) == 1


def test_equal_totals_share_the_better_place():
    assert places_of((10, 50, 10, -20)) == (2, 1, 2, 4)
