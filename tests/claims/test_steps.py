from itertools import islice, product
from random import Random

import pytest

from tables import storage
from tables.certainty.claims import may_claim, next_card
from tables.certainty.search import is_sure, tricks_left
from tables.perspective import perspective, table_view
from tables.review.decisions import decisions_in
from tables.rules.bidding import Call
from tables.rules.record import Record, RecordedDeal, read_record, write_record
from tables.rules.ruleset import ESLI, GOMMELI, IHALELI, KOZMACA, RULESETS, Phase
from tables.rules.scoring import score
from tables.state import Attendance
from tables.steps import claims, presence, tempo, turns
from tables.steps.pace import Moment, Pace
from tables.steps.refusals import Refusal, RefusedError
from tests.certainty.endings import positions
from tests.claims.tables import can_claim, claimable, claimed
from tests.steps import states

each_game = pytest.mark.parametrize(
    "ruleset",
    [*RULESETS.values(), ESLI.with_rules(open_hand=False), GOMMELI.with_rules(blind_bury=False)],
    ids=[*RULESETS, "hidden partners", "kitty first"],
)


@pytest.fixture(scope="module")
def table():
    return next(each for each in claimable() if len(each.match.deal.tricks) < 11)


def refusal_of(step, *arguments):
    with pytest.raises(RefusedError) as refused:
        step(*arguments)
    return refused.value.refusal


@each_game
def test_the_claimers_side_takes_the_rest_and_nobody_is_blamed(ruleset):
    for table in islice(claimable(ruleset), 8):
        shown = claimed(table)
        after = states.expired(shown)
        tricks = after.match.deal.tricks[len(table.match.deal.tricks) :]
        assert after.match.deal.result
        assert {trick.winner(after.match.deal.trump) for trick in tricks} <= {
            *ruleset.side_of(table.chooser)
        }
        assert after.attendance == shown.attendance
        assert not any(each.automatic_moves or each.timeouts_in_deal for each in after.attendance)
        assert (after.automatic, after.last_timeout, after.claim) == ((), None, None)
        assert after.claimed_from == ((1, len(table.match.deal.moves) + 1),)


@each_game
def test_no_order_of_the_others_cards_changes_a_score(ruleset):
    random = Random(0)
    for table in islice(claimable(ruleset), 8):
        scores, seat = states.expired(claimed(table)).match.deal.result.scores, table.chooser
        for _ in range(5):
            match = table.match
            while (deal := match.deal).to_act is not None:
                own = deal.chooser == seat
                move = next_card(perspective(match, seat)) if own else random.choice(deal.legal())
                match = match.apply(move)
            assert match.deal.result.scores == scores


def test_the_open_hand_claims_for_itself_only_while_a_bot_declares():
    table = next(each for each in claimable(ESLI) if can_claim_as_open_hand(each))
    declarer, partner = table.match.deal.declarer, table.to_act
    assert refusal_of(claims.verify, table, partner + 1, table.version) is Refusal.NOT_YOUR_TURN
    after = states.expired(claimed(table.with_attendance(declarer, Attendance(away=True))))
    assert after.match.deal.result.scores == states.expired(claimed(table)).match.totals


def can_claim_as_open_hand(table):
    deal = table.match.deal
    return deal.to_act == deal.open_seat and may_claim(perspective(table.match, deal.to_act))


def test_nobody_claims_while_burying():
    table = states.advanced(states.dealt(GOMMELI, 3), lambda t: t.match.deal.phase is Phase.BURY)
    assert refusal_of(claims.verify, table, table.chooser + 1, table.version) is Refusal.NOT_SURE


def sure_of_the_rest(ruleset):
    for match in (match for seed in range(60) for match in positions(ruleset, seed)):
        view = perspective(match, match.deal.to_act)
        if tricks_left(view) > 1 and is_sure(view, tricks_left(view)):
            yield view


def bidding(view, bids):
    return view._replace(calls=tuple(Call(seat, bid) for seat, bid in enumerate(bids)))


@pytest.mark.parametrize("limit", [0, 2, 3])
def test_a_claim_is_offered_unless_fewer_tricks_would_score_more(limit):
    ruleset, offers = KOZMACA.with_rules(over_limit=limit), set()
    for view in islice(sure_of_the_rest(ruleset), 8):
        for bid, taken in product(range(8), range(5)):
            *fewer, every = (
                score(ruleset, bid, taken + more, None) for more in range(tricks_left(view) + 1)
            )
            bids = [bid if seat == view.seat else 13 for seat in range(4)]
            offered = may_claim(bidding(view, bids)._replace(taken=(taken,) * 4))
            assert offered is (every >= max(fewer))
            offers.add(offered)
    assert offers == {True, False}


def test_a_claim_does_not_throw_away_a_chance_to_fail_someones_bid():
    offers = set()
    for view in sure_of_the_rest(KOZMACA):
        every = view.taken[view.seat] + tricks_left(view)

        def offered(own_bid, view=view):
            """One more trick fails each of the others that has none, or over two."""
            bids = [max(taken - 2, 0) for taken in view.taken]
            return may_claim(bidding(view, [*bids[: view.seat], own_bid, *bids[view.seat + 1 :]]))

        assert offered(every)
        if all(card in ("SA", "SK", "SQ") for card in view.hand):
            assert offered(every - 1)
        offers.add(offered(every - 1))
    assert offers == {True, False}


def test_everyone_sees_the_claimers_cards_and_nobody_has_the_turn(table):
    shown, hand = claimed(table), table.match.deal.hands[table.chooser]
    assert shown.deadline - shown.opens_at == pytest.approx(Pace().claim_pause)
    for seat in (None, 0, 1, 2, 3):
        assert table_view(table, seat).claimed_cards == ()
        view = table_view(shown, seat)
        assert (view.claimer, view.claimed_cards, view.chooser) == (table.chooser, hand, None)
    move = table.chooser + 1, table.match.deal.legal()[0], shown.version, Moment(0)
    assert refusal_of(turns.play, shown, *move) is Refusal.NOT_YOUR_TURN


def test_a_false_claim_and_one_for_the_last_trick_are_refused():
    refused = 0
    for table in states.every_version(states.dealt(IHALELI, length=1)):
        if table.waits_for_person and not can_claim(table):
            reason = refusal_of(claims.verify, table, table.chooser + 1, table.version)
            assert reason is Refusal.NOT_SURE
            refused += len(table.match.deal.tricks) == 12
    assert refused >= 4


def test_a_claim_is_refused_if_doubled_stale_or_someone_elses(table):
    player, version = table.chooser + 1, table.version
    moves, away = claims.verify(table, player, version), Attendance(away=True)
    for state, who, reason in [
        (claimed(table), player, Refusal.STALE),
        (states.moved(table), player, Refusal.STALE),
        (table, player % 4 + 1, Refusal.NOT_YOUR_TURN),
        (table, 99, Refusal.WATCHING),
        (table.with_attendance(table.chooser, away), player, Refusal.AWAY),
    ]:
        assert refusal_of(claims.verify, state, who, version) is reason
        assert refusal_of(claims.claim, state, who, version, moves, Moment(0)) is reason


def test_a_claim_is_played_out_from_its_row_however_late(table):
    shown = claimed(table)
    loaded = storage.restore(shown._replace(match=None, claim=None), storage.dump(shown))
    assert loaded == shown
    after = states.expired(loaded, late=3600)
    assert after.match == states.expired(shown).match
    assert storage.restore(after._replace(claimed_from=()), storage.dump(after)) == after


def test_a_claim_stands_if_the_claimer_leaves_or_takes_a_break(table):
    shown, player, now = claimed(table), table.chooser + 1, Moment(table.opens_at)
    seats = [
        each._replace(bot="" if each.player_id == player else "steady") for each in table.seats
    ]
    paused = tempo.take_break(shown._replace(seats=tuple(seats)), player, now)
    for later in (presence.leave(shown, player, now), states.expired(paused)):
        assert later.claim == shown.claim
        assert states.expired(later).match == states.expired(shown).match


def test_the_record_notes_the_claim_and_the_review_stops_there(table):
    after, dealt = states.expired(claimed(table)), table.cards.deal(IHALELI, 1)
    [(_, first)] = after.claimed_from

    def judged(claimed_from):
        deal = RecordedDeal(dealt.dealer, dealt.hands, after.match.deal.moves, (), claimed_from)
        record = read_record(write_record(Record(IHALELI, 8, (deal,))))
        return {each.number for seat in range(4) for each in decisions_in(record, (), 1, seat)}

    assert judged(first) == {number for number in judged(None) if number < first} != judged(None)
