import pytest

from tests.release.seeded_matches import digest


# As the release prints them. The expert's sums may differ between processors, so it has none.
@pytest.mark.parametrize(
    ("game", "level", "released"),
    [
        ("classic", "easy", "b680f0dbfaab4576"),
        ("ihaleli", "easy", "60c3579dc397af8b"),
        ("classic", "steady", "7d2c57ec6c57f05b"),
        ("ihaleli", "steady", "8d0256684992fe67"),
    ],
)
def test_five_seeded_matches_go_as_they_did_in_the_release(game, level, released):
    assert digest(game, level, matches=5) == released
