from itertools import pairwise
from random import Random

import pytest

from tables.board.frames import Screen
from tables.board.notices import notice_frame
from tables.board.personal import arrange
from tables.board.scene import Scene, edges_of_seats
from tables.board.scores import arithmetic
from tables.rules.cards import DECK, sort_hand
from tables.rules.errors import IllegalMoveError, Reason
from tables.rules.ruleset import IHALELI, RULESETS
from tables.state import Attendance, Occupant
from tables.steps.pace import Moment
from tables.steps.refusals import Refusal, RefusedError
from tests.harness.client import TableScreen
from tests.steps.states import dealt, every_version, expired


def shown(table, player_id=1, language="en", now=0):
    screen = TableScreen()
    screen.apply(Screen().frame(0, Scene(table).fragments(player_id, language, Moment(now))))
    return screen


def test_the_changes_add_up_to_the_whole_view_and_offer_exactly_the_legal_moves():
    socket, page, scene = Screen(), TableScreen(), None
    for table in every_version(dealt(IHALELI, length=2)):
        scene = Scene(table, scene)
        page.apply(socket.frame(table.version, scene.fragments(1, "en", Moment(0))))
        assert page.fragments == shown(table).fragments
        assert set(page.legal) == set(table.match.deal.legal() if table.to_act == 0 else ())
    assert page.totals == list(table.match.totals)


def test_a_scene_lends_nothing_that_has_changed():
    scene = Scene(table := dealt())
    renamed = table.with_occupant(1, Occupant(2, "Zeynep"))
    for changed in (table, renamed, renamed.with_attendance(2, Attendance(away=True))):
        scene = Scene(changed, scene)
        assert scene.fragments(1, "en", Moment(0)) == Scene(changed).fragments(1, "en", Moment(0))


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_every_card_but_a_deals_last_costs_a_viewer_under_2_kb(ruleset):
    socket, was_playing, sizes = Screen(), False, []
    for table in every_version(dealt(ruleset, length=2)):
        frame = socket.frame(table.version, Scene(table).fragments(1, "ar", Moment(0)))
        playing = table.match.deal.phase == "play"
        if was_playing and playing:
            sizes.append(len(frame.encode()))
        was_playing = playing
    # The few frames that carry more than 13 cards miss that mark: two hands, or one of 16.
    assert max(sizes) < (3000 if ruleset.open_hand else 2400 if ruleset.hand_size > 13 else 2000)
    assert sum(size >= 2000 for size in sizes) < len(sizes) / 10


def test_the_viewer_sits_at_the_bottom_and_play_goes_the_games_way():
    assert edges_of_seats(1, clockwise=True) == ("right", "bottom", "left", "top")
    assert edges_of_seats(1, clockwise=False) == ("left", "bottom", "right", "top")


def test_the_countdown_is_a_duration_that_leaves_out_the_second_for_lag():
    assert shown(dealt(), now=2).attributes["left"] == "10000"


def test_the_table_says_when_it_moved_for_someone():
    table = dealt()
    assert "Time ran out" in shown(expired(table)).fragments["news"]
    assert f"Player {table.to_act + 1}" in shown(expired(table)).fragments["news"]


def test_bots_are_labelled():
    assert 'title="steady bot">bot<' in shown(dealt(people=1)).fragments["seat-top"]
    assert "bot<" not in shown(dealt(people=1)).fragments["seat-bottom"]


def test_a_hand_alternates_colours_whenever_it_has_three_suits_or_more():
    rng = Random(2)
    for size in list(range(3, 14)) * 30:
        hand = sort_hand(rng.sample(DECK, size))
        suits = list(dict.fromkeys(card[0] for card in arrange(hand)))
        assert sorted(arrange(hand)) == sorted(hand)
        assert len(suits) < 3 or all((a in "HD") != (b in "HD") for a, b in pairwise(suits))


@pytest.mark.parametrize("ruleset", RULESETS.values(), ids=RULESETS)
def test_the_arithmetic_shown_gives_the_score(ruleset):
    *_, table = every_version(dealt(ruleset, people=1))
    for result in table.match.results:
        for seat, score in enumerate(result.scores):
            assert eval(arithmetic(ruleset, result, seat).replace("×", "*")) == score


@pytest.mark.parametrize(
    "error",
    [*map(RefusedError, Refusal), *(IllegalMoveError(each, "H9") for each in Reason)],
    ids=str,
)
def test_every_refusal_has_a_reason_in_each_language(error):
    assert notice_frame(error, "ar") != notice_frame(error, "en")
