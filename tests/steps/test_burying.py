"""Burying at once, taking a card back, and the pause for the kitty."""

from random import Random

import pytest

from tables import storage
from tables.rules.errors import IllegalMoveError
from tables.rules.ruleset import GOMMELI
from tables.steps import burying, turns
from tables.steps.pace import CARD_CLOCK, KITTY_PAUSE, LAG_ALLOWANCE, MOST_UNBURIED, Moment
from tables.steps.refusals import Refusal, RefusedError
from tests.steps.states import advanced, dealt, expired, moved, stored, unstarted

KITTY_FIRST = GOMMELI.with_rules(blind_bury=False)
either_order = pytest.mark.parametrize("ruleset", [GOMMELI, KITTY_FIRST], ids=["blind", "seen"])


def at_burying(ruleset=GOMMELI, **fields):
    return advanced(dealt(ruleset, **fields), lambda table: table.match.deal.phase == "bury")


def held(table):
    return table.match.deal.hands[table.chooser]


def buried(table, cards):
    moment = Moment(table.opens_at)
    return stored(burying.bury(table, table.chooser + 1, cards, table.version, moment))


def unburied(table, card):
    return stored(burying.unbury(table, table.chooser + 1, card, table.version))


def refusal(step, *arguments):
    with pytest.raises(RefusedError) as refused:
        step(*arguments)
    return refused.value.refusal


@either_order
def test_burying_at_once_is_burying_one_by_one_in_a_single_version(ruleset):
    table = singly = at_burying(ruleset)
    for card in (cards := held(table)[3:7]):
        singly = moved(singly, card)
    together = buried(table, cards)
    assert together.version == table.version + 1
    assert together._replace(version=singly.version, turn=singly.turn) == singly
    assert together.match.deal.phase == "play"


def test_a_fifth_card_is_refused_and_never_led():
    table = moved(at_burying())
    assert refusal(buried, table, held(table)[:4]) is Refusal.TOO_MANY_BURIED
    table = buried(table, held(table)[:3])
    assert refusal(buried, table, table.match.deal.legal()[:1]) is Refusal.NOT_BURYING
    assert refusal(unburied, table, table.match.deal.buried[0]) is Refusal.NOT_BURYING


def test_a_card_that_is_named_twice_is_refused():
    table = at_burying()
    with pytest.raises(IllegalMoveError):
        buried(table, held(table)[:1] * 2)


def test_a_card_comes_back_once_and_the_clock_runs_on():
    before = at_burying()
    table = moved(before, card := held(before)[0])
    back = unburied(table, card)
    assert back.match == before.match and back.deadline == table.deadline
    player = table.chooser + 1
    assert refusal(burying.unbury, back, player, card, table.version) is Refusal.STALE
    assert refusal(turns.play, back, player, card, before.version, Moment(0)) is Refusal.STALE
    assert refusal(unburied, back, card) is Refusal.NOT_BURIED


def test_taking_back_is_limited_in_each_deal():
    table = at_burying(length=2)
    card = held(table)[0]
    for _ in range(MOST_UNBURIED):
        table = unburied(moved(table, card), card)
    table = moved(table, card)
    assert refusal(unburied, table, card) is Refusal.NO_MORE_UNBURYING
    table = advanced(table, lambda later: later.match.deal_number == 2)
    table = advanced(table, lambda later: len(later.match.deal.buried) == 1)
    assert unburied(table, table.match.deal.buried[0]).match.deal.buried == ()


def test_the_record_still_knows_which_cards_the_clock_buried():
    table = expired(moved(at_burying()))
    own, clocks = table.match.deal.buried
    back = unburied(table, own)
    assert [back.match.deal.moves[number - 1] for number in back.automatic] == [clocks]
    assert unburied(table, clocks).automatic == ()


@either_order
def test_a_process_catches_up_from_any_version_after_changes_of_mind(ruleset):
    for seed in range(10):
        rng, tables = Random(seed), [at_burying(ruleset, seed=seed)]
        while (deal := (table := tables[-1]).match.deal).phase == "bury":
            if deal.buried and table.unburied < MOST_UNBURIED and rng.random() < 0.5:
                tables.append(unburied(table, rng.choice(deal.buried)))
            else:
                tables.append(moved(table, rng.choice(held(table))))
            text = storage.dump(tables[-1])
            for known in (unstarted(ruleset, seed=seed), *tables):
                assert storage.restore(known, text).match == tables[-1].match


@either_order
def test_the_clock_starts_once_the_kitty_has_been_on_show(ruleset):
    table = advanced(dealt(ruleset, fast_bots=True), lambda later: later.match.deal.kitty_taken)
    assert table.match.deal.phase == ("play" if ruleset.blind_bury else "bury")
    assert (table.opens_at, table.deadline) == (
        KITTY_PAUSE,
        KITTY_PAUSE + CARD_CLOCK + LAG_ALLOWANCE,
    )
    assert advanced(table, lambda later: later.match.deal.trick.cards).opens_at == KITTY_PAUSE
