import pytest

from tables.rules.errors import IllegalMoveError
from tables.rules.ruleset import Phase
from tables.state import Stage
from tables.steps import dealing, turns
from tables.steps.pace import Moment, Pace
from tables.steps.refusals import Refusal, RefusedError
from tests.steps.states import advanced, dealt, moved, stored, unstarted


def refusal_of(table, player_id, version):
    with pytest.raises(RefusedError) as caught:
        turns.play(table, player_id, "3", version, Moment(0))
    return caught.value.refusal


def test_a_spectator_cannot_move():
    table = dealt()
    assert refusal_of(table, None, table.version) is Refusal.WATCHING
    assert refusal_of(table, 99, table.version) is Refusal.WATCHING


def test_a_move_out_of_turn_is_refused():
    table = dealt()
    assert refusal_of(table, (table.to_act + 1) % 4 + 1, table.version) is Refusal.NOT_YOUR_TURN


@pytest.mark.parametrize("offset", [-1, 1])
def test_a_move_made_on_another_version_is_stale(offset):
    table = moved(dealt())
    assert refusal_of(table, table.to_act + 1, table.version + offset) is Refusal.STALE


def test_a_change_that_leaves_the_turn_alone_spoils_no_move():
    table = dealt()
    after = turns.play(stored(table), table.to_act + 1, "3", table.version, Moment(0))
    assert after.match.deal.moves == ("3",)


def test_an_illegal_move_is_refused_by_the_rules():
    with pytest.raises(IllegalMoveError):
        moved(dealt(), "14")


def test_bids_get_12_seconds_and_cards_16_with_one_more_for_lag():
    for phase, seconds in (("bid", 13), ("trump", 13), ("play", 17)):
        table = advanced(dealt(), lambda table, phase=phase: table.match.deal.phase == phase)
        assert table.deadline - table.opens_at == seconds


def test_a_relaxed_table_gives_120_seconds():
    assert dealt(relaxed=True).deadline == 121


def test_the_clock_is_scaled():
    assert dealing.deal_next(unstarted(), Moment(0, Pace(clock_scale=0.5))).deadline == 6.5


@pytest.mark.parametrize("tricks", [1, 13])
def test_the_next_clock_waits_over_a_second_for_a_finished_trick(tricks):
    def last_card_is_due(table):
        deal = table.match.deal
        return len(deal.tricks) == tricks - 1 and len(deal.trick.cards) == 3

    before = advanced(dealt(), last_card_is_due)
    assert moved(before).opens_at - before.opens_at > 1


def test_the_last_card_ends_the_match_with_no_deadline_left():
    table = advanced(dealt(), lambda table: table.match.winner is not None)
    assert (table.stage, table.deadline) == (Stage.OVER, None)


def test_a_bot_pauses_like_a_brisk_person():
    pauses = {Pace().bot_pause(phase, turn) for phase in Phase for turn in range(30)}
    assert len(pauses) > 5
    assert 0.5 < min(pauses) < max(pauses) < 1.5
