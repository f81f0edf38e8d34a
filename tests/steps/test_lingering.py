"""A deal's score waits for someone who is alone with bots and still reading it."""

from tables.kinds import Kind
from tables.rules.ruleset import IHALELI
from tables.steps.deadlines import meet_deadline
from tables.steps.dealing import ask_for_next_deal
from tables.steps.lingering import LONGEST_LINGER, linger
from tables.steps.pace import SCORE_PAUSE, Moment
from tables.steps.tempo import take_break
from tests.steps.states import advanced, dealt


def scored(people=1, **fields):
    return advanced(dealt(IHALELI, people, **fields), lambda table: table.match.deal.result)


def own_turn(people=1, **fields):
    table = advanced(dealt(IHALELI, people), lambda table: table.chooser == 0)
    return table._replace(**fields)


def test_a_turn_waits_for_someone_who_reads_a_hint_but_not_for_ever():
    table = own_turn()
    now, turn = table.opens_at, table.turn
    while table.turn == turn:
        now += 2
        table = meet_deadline(linger(table, 1, Moment(now)), Moment(now))
    assert LONGEST_LINGER <= round(now - own_turn().opens_at) <= LONGEST_LINGER + 2


def test_the_next_deal_waits_while_the_page_keeps_asking_but_not_for_ever():
    table = scored()
    now = shown_at = table.opens_at
    while table.match.deal_number == 1:
        now += 2
        table = meet_deadline(linger(table, 1, Moment(now)), Moment(now))
    assert LONGEST_LINGER <= round(now - shown_at) <= LONGEST_LINGER + 2


def test_the_usual_pause_follows_the_last_request():
    table = scored()
    now = table.opens_at + 5
    assert linger(table, 1, Moment(now)).deadline == now + SCORE_PAUSE


def test_it_holds_up_nobody_else_and_nothing_else():
    alone = scored()
    later = Moment(alone.opens_at + 5)
    for table, player_id in [
        (scored(people=2), 1),
        (scored(length=1), 1),
        (own_turn(people=2), 1),
        (own_turn(kind=Kind.DAILY), 1),
        (advanced(dealt(IHALELI, 1), lambda table: not table.waits_for_person), 1),
        (alone, None),
        (alone, 9),
        (take_break(alone, 1, later), 1),
        (ask_for_next_deal(alone, 1, later), 1),
    ]:
        assert linger(table, player_id, Moment(table.opens_at + 5)) is table
