"""What steady and expert score with a day's cards."""

import asyncio
from random import Random

import pytest

from tables.bots import steady
from tables.daily import deals, jobs
from tables.daily.models import DailyDeals
from tables.perspective import perspective
from tables.rules.ruleset import RULESETS
from tables.runtime import thinking
from tables.store import play
from tests.daily.tries import begun, seeded
from tests.store.rows import new_players, played


def scores_of(level, variant, seed):
    match = deals.first_position(variant, seed)
    while match.winner is None:
        match = deals.play_on(match, seed, level)
    return deals.scores_in(match)


@pytest.mark.django_db
@pytest.mark.parametrize("variant", RULESETS)
def test_a_player_who_plays_as_steady_does_scores_what_it_did(variant):
    [player], seed = new_players(1), seeded("same", variant).seed
    table = begun(player, variant)
    while (table := played(table, lambda t: t.waits_for_person or t.deadline is None)).deadline:
        move = steady.choose(perspective(table.match, table.to_act), Random())
        table = play.move(table, player.pk, move, table.version)
    assert deals.scores_in(table.match) == scores_of("steady", variant, seed)


@pytest.mark.django_db(transaction=True)
def test_the_scores_are_worked_out_once_and_outlast_a_lost_worker(monkeypatch):
    calls = []

    async def in_background(function, *arguments):
        calls.append(arguments[-1])
        if calls.count("expert") == 1:
            raise thinking.ThinkingUnavailableError
        return function(*arguments)

    monkeypatch.setattr(thinking, "in_background", in_background)
    seeded("once")
    asyncio.run(jobs.score_waiting())
    assert DailyDeals.objects.get().bot_scores == {"steady": scores_of("steady", "ihaleli", "once")}
    assert jobs.claim_next() is None, "Its lease has not run out."
    DailyDeals.objects.update(due_at=0)
    made = len(calls)
    asyncio.run(jobs.score_waiting())
    assert {*calls[made:]} == {"expert"}
    done = DailyDeals.objects.get()
    assert (done.due_at, done.bot_scores["expert"]) == (
        None,
        scores_of("expert", "ihaleli", "once"),
    )
