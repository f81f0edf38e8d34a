import pytest

from tables.rules.errors import UnreadableError
from tables.rules.notation import read_hand, read_move, write_hand


@pytest.mark.parametrize(
    ("written", "move"),
    [
        ("ha", "HA"),
        (" h10 ", "HT"),
        ("s", "S"),
        ("Pass", "pass"),
        ("10", "10"),
        ("05", "5"),
        (5, "5"),
        (5.0, "5"),
        ("١٠", "10"),
    ],
)
def test_a_move_may_be_spelled_loosely(written, move):
    assert read_move(written) == move


@pytest.mark.parametrize(
    "written", ["", "N", "H1", "²", "--5", "9" * 50, True, None, 5.5, float("inf"), ["HA"], {}]
)
def test_anything_else_is_unreadable(written):
    with pytest.raises(UnreadableError):
        read_move(written)


def test_a_hand_is_written_in_order_with_empty_voids():
    assert write_hand(read_hand("2a10..kq.3")) == "AT2..KQ.3"


@pytest.mark.parametrize("written", ["A.K.Q", "A.K.Q.J.T", "A.K.Q.1", 7, None])
def test_a_hand_needs_four_suits_of_ranks(written):
    with pytest.raises(UnreadableError):
        read_hand(written)
