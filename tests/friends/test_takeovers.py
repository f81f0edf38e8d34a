"""A late friend takes a bot's seat."""

from random import Random

import pytest

from tables import storage
from tables.kinds import Kind
from tables.perspective import table_view
from tables.rules.ruleset import ESLI, IHALELI, RULESETS, Phase
from tables.state import Attendance, Happening, Occupant, Parting, Stage, Takeover
from tables.steps import conduct, presence, seating, suspension, takeovers
from tables.steps.pace import Moment
from tables.steps.refusals import RefusedError
from tests.steps.states import advanced, dealt, every_version, stored, unstarted

LATE = Occupant(9, "Late")


def refused(reason):
    return pytest.raises(RefusedError, match=reason)


@pytest.mark.parametrize("game", RULESETS.values(), ids=RULESETS)
def test_a_seat_can_be_taken_at_any_version_and_the_match_still_ends(game):
    versions = list(every_version(dealt(game.with_rules(length_option="deals"), 1, length=2)))
    for table in Random(game.key).sample(versions[:-1], 12):
        seat = Random(table.version).randrange(1, game.seats)
        now = Moment(table.opens_at)
        after = stored(takeovers.take_seat(table, Occupant(seat + 1, "Late"), now, seat))
        assert after.match == table.match and after.attendance[seat] == Attendance(arrived=True)
        assert table_view(after, after.seat_of(seat + 1)).match.hand == table.match.deal.hands[seat]
        if after.chooser == seat:
            assert after.deadline - after.opens_at >= 12
        blank = unstarted(after.ruleset, length=2)
        assert storage.restore(blank, storage.dump(after)).takeovers == after.takeovers
        end = advanced(after, lambda each: each.deadline is None)
        assert end.stage is Stage.OVER and not conduct.is_leaver(False, end.attendance[seat])


def test_the_table_is_told_and_the_move_is_noted():
    table = advanced(dealt(IHALELI, people=2), lambda each: len(each.match.deal.moves) == 9)
    after = takeovers.take_seat(seating.join_line(table, LATE), LATE, Moment(50))
    assert after.takeovers == (Takeover(2, 1, 10, "steady", None),)
    assert after.announcement == (Happening.TOOK_SEAT, 9, 50) and not after.latecomers
    assert takeovers.take_seat(after, LATE, Moment(51), 3) is after


def test_a_seat_taken_over_a_score_is_theirs_from_the_next_deal():
    table = advanced(dealt(IHALELI, people=2), lambda each: each.to_act is None)
    assert takeovers.take_seat(table, LATE, Moment(50)).takeovers[0][:3] == (2, 2, 1)


@pytest.mark.parametrize(
    ("table", "seat", "reason"),
    [
        (dealt(people=4), None, "NO_BOT"),
        (dealt(people=2), 1, "SEAT_TAKEN"),
        (dealt(people=2).with_attendance(1, Attendance(away=True)), 1, "SEAT_TAKEN"),
        (dealt(people=2, kind=Kind.LISTED), None, "NOT_FRIENDS"),
        (dealt(people=2, kind=Kind.QUICK), None, "NOT_FRIENDS"),
        (dealt(people=1, kind=Kind.SOLO), None, "NOT_FRIENDS"),
        (dealt(people=2, rated=True), None, "NOT_FRIENDS"),
        (dealt(people=2, partings=((9, Parting.REMOVED),)), None, "REMOVED"),
        (dealt(people=2)._replace(stage=Stage.OVER), None, "STARTED"),
    ],
)
def test_only_a_bots_seat_among_friends_can_be_taken(table, seat, reason):
    with refused(reason):
        takeovers.take_seat(table, LATE, Moment(0), seat)


def test_whoever_has_left_gives_up_their_seat_and_sees_no_second_hand():
    table, leaver = presence.leave(dealt(people=2), 2, Moment(0)), Occupant(2, "Player 2")
    taken = takeovers.take_seat(table, LATE, Moment(0), 1)
    assert taken.takeovers == (Takeover(1, 1, 1, "", 2),)
    for each in (table, taken):
        with refused("SAW_A_HAND"):
            takeovers.take_seat(each, leaver, Moment(0), 2)


def test_a_match_that_waited_for_its_lone_player_goes_on_at_the_usual_speed():
    table = suspension.suspend(dealt(people=1, fast_bots=True), Moment(0))
    after = takeovers.take_seat(table, LATE, Moment(60))
    assert not (after.suspended or after.on_break or after.fast_bots) and after.deadline > 60


def test_who_chose_an_open_card_does_not_change_when_its_declarer_is_replaced():
    def human_plays_open(table):
        deal = table.match.deal
        return deal.phase is Phase.PLAY and deal.to_act == deal.open_seat == table.chooser == 0

    table = next(
        each
        for seed in range(40)
        for each in every_version(dealt(ESLI, people=1, seed=seed, length=1))
        if human_plays_open(each)
    )
    later = advanced(table, lambda each: each.turn > table.turn)
    after = takeovers.take_seat(later, LATE, Moment(later.opens_at), 2)
    assert after.who_chose(table.match) == after.whose_choice(table.match) == 0
    at_once = takeovers.take_seat(table, LATE, Moment(table.opens_at), 2)
    assert at_once.chooser == at_once.whose_choice(table.match) == 2


def test_a_review_skips_what_the_bot_chose():
    table = advanced(dealt(IHALELI, people=1), lambda each: each.chooser == 1)
    later = advanced(table, lambda each: each.turn > table.turn)
    after = takeovers.take_seat(later, LATE, Moment(0), 1)
    assert (after.who_chose(table.match), after.whose_choice(table.match)) == (1, None)
