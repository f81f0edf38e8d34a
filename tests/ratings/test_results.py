"""Rating sides, three players, slams and leavers."""

from random import Random

import pytest

from tables.kinds import Kind
from tables.models import Seat
from tables.ratings.results import matches_to_establish, skills_after
from tables.ratings.skill import Skill, rate, rated_places
from tables.rules.card_sources import Fixed
from tables.rules.match import places_of
from tables.rules.notation import read_hand
from tables.rules.ruleset import CLASSIC, ESLI, GOMMELI, RULESETS
from tables.store import live, play, seating
from tables.store.players import withdraw_from_tables
from tests.ratings.rated import member, quick_table
from tests.store.rows import hurried, played
from tests.store.test_finish import ends_now, four, panel

WON, LOST = (1, 2, 1, 2), (2, 1, 2, 1)
EQUALS = [Skill(1500, 60)] * 4


def changes(places, leavers=(), bots=(), before=EQUALS, ruleset=ESLI):
    after = skills_after(ruleset, before, places, leavers, bots)
    return [new.shown - old.shown for old, new in zip(before, after, strict=True)]


def random_skills(rng):
    return [Skill(rng.uniform(900, 2200), rng.uniform(30, 150)) for _ in range(4)]


def test_partners_move_together_and_the_less_certain_one_further():
    assert changes(WON) == [9, -9, 9, -9]
    new, _, settled, _ = changes(WON, before=[Skill(), *EQUALS[1:]])
    assert new > 5 * settled > 0


def test_a_strong_partner_makes_a_win_worth_less_and_lifts_no_ceiling():
    assert 0 < changes(WON, before=[*EQUALS[:2], Skill(1800, 60), EQUALS[3]])[0] < changes(WON)[0]
    assert changes(WON, before=[Skill(2000), EQUALS[0], Skill(2001), EQUALS[0]])[0] == 0


def test_three_players_move_by_their_places():
    first, second, third = changes((1, 2, 3), before=EQUALS[:3], ruleset=GOMMELI)
    assert first == -third > second == 0


@pytest.mark.parametrize(
    ("places", "leavers", "expected"),
    [
        (LOST, [2], [0, 9, -9, 9]),
        (WON, [2], [9, -9, -9, -9]),
        (WON, [0, 2], [-9, 9, -9, 9]),
        (WON, [1, 2], [9, -9, -9, 0]),
        (LOST, [1, 2, 3], [9, -9, -9, -9]),
        (WON, [0, 1, 2, 3], [-9] * 4),
    ],
)
def test_what_each_seat_gets_when_some_leave(places, leavers, expected):
    assert changes(places, leavers) == expected


def test_leaving_a_bot_partner_forfeits_but_two_bots_do_not():
    assert changes(WON, leavers=[0], bots=[2, 3])[:2] == [-9, 9]
    assert changes(LOST, bots=[1, 3])[0] == -9


def test_a_weak_partner_who_leaves_does_not_make_a_win_an_upset():
    before = [*EQUALS[:2], Skill(900, 60), EQUALS[3]]
    assert changes(WON, [2], before=before)[0] == changes(WON)[0] < changes(WON, before=before)[0]


def test_leaving_never_pays_the_leaver_or_costs_their_partner():
    rng = Random(0)
    for _ in range(300):
        before, places = random_skills(rng), rng.choice([WON, LOST])
        leavers = rng.sample(range(4), rng.randint(1, 4))
        stayed, after = (skills_after(ESLI, before, places, each) for each in ((), leavers))
        for seat in range(4):
            if seat in leavers:
                assert after[seat].mu < before[seat].mu
                assert after[seat].mu <= stayed[seat].mu
            elif (seat + 2) % 4 in leavers:
                assert after[seat].mu >= before[seat].mu
            else:
                assert after[seat].mu >= stayed[seat].mu


def test_lone_players_are_rated_by_their_totals_with_the_leavers_last():
    rng = Random(0)
    for _ in range(200):
        before, totals = random_skills(rng), [rng.randrange(5) for _ in range(4)]
        leavers = rng.sample(range(4), rng.randint(0, 3))
        places = rated_places(totals, [seat in leavers for seat in range(4)])
        assert skills_after(CLASSIC, before, places_of(totals), leavers) == rate(before, places)


def test_how_long_a_rating_stays_provisional():
    assert [*map(matches_to_establish, RULESETS)] == [12, 12, 19, 12, 18]


@pytest.mark.django_db
@pytest.mark.parametrize("banned", [False, True])
def test_whoever_stays_loses_nothing_and_is_told_so(banned):
    players = four()
    table = played(quick_table(*players, ruleset=ESLI), until=ends_now)
    loser = table.match.apply(table.match.deal.legal()[0]).places.index(2)
    leaver, stayer = players[loser], players[loser + 2]
    withdraw_from_tables(leaver) if banned else play.leave(table, leaver.pk)
    table = played(table)
    shown = [player.ratings.get(variant="esli").shown for player in players]
    assert shown[loser] < shown[loser + 2] == 1500 < shown[1 - loser] == shown[3 - loser]
    assert [each for each in players if "data-partner-left" in panel(table, each)] == [stayer]


@pytest.mark.django_db
def test_whoever_stays_is_told_between_deals():
    players = four()
    seats = tuple(map(seating.as_occupant, players))
    table = hurried(seating.open_table(Kind.QUICK, ESLI, 3, seats, rated=True))
    table = played(play.leave(table, players[2].pk), until=lambda each: each.to_act is None)
    assert [each for each in players if "data-partner-left" in panel(table, each)] == players[:1]


@pytest.mark.django_db
def test_a_slam_is_rated_and_one_slow_bid_does_not_make_the_open_hand_a_leaver():
    suits = ("AKQJT98765432...", ".AKQJT98765432..", "..AKQJT98765432.", "...AKQJT98765432")
    players = four()
    seats, cards = tuple(map(seating.as_occupant, players)), Fixed(1, tuple(map(read_hand, suits)))
    table = hurried(seating.open_table(Kind.QUICK, ESLI, 8, seats, rated=True, cards=cards))
    table = hurried(table)
    for seat, move in ((3, "pass"), (0, "13"), (0, "S")):
        table = play.move(table, players[seat].pk, move, table.version)
    table = live.load(played(table).id)
    assert (table.attendance[2].moves, table.attendance[2].automatic_moves) == (1, 1)
    rows = Seat.objects.order_by("number")
    assert [(row.place, row.tricks, row.leaver) for row in rows] == [(1, 13, 0), (2, 0, 0)] * 2
    assert rows[2].rating_after == rows[0].rating_after > 1500
    assert "data-leaver" not in panel(table, players[2])


@pytest.mark.django_db
@pytest.mark.parametrize("ruleset", [ESLI, GOMMELI], ids=lambda ruleset: ruleset.key)
def test_someone_who_never_moves_is_still_a_leaver(ruleset):
    table = quick_table(member("a"), ruleset=ruleset)
    while table.deadline:
        table = hurried(table)
    seat = Seat.objects.get(leaver=True)
    assert seat.number == 0 and seat.rating_after < 1500
