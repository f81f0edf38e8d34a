import asyncio
from itertools import count
from random import Random
from types import SimpleNamespace
from unittest.mock import AsyncMock

import pytest

from tables.bots.levels import LEVELS
from tables.bots.reasons.advisers import expert_advice, steady_advice
from tables.hints import messages, services
from tables.hints.fragments import hint_frame
from tables.kinds import Kind
from tables.perspective import perspective
from tables.rules.ruleset import CLASSIC, ESLI
from tables.runtime import thinking
from tables.runtime.table_socket import TableConsumer
from tables.state import Attendance, Occupant, TableState
from tables.steps.refusals import Refusal, RefusedError
from tests.harness.client import Visitor
from tests.harness.gathering import gather
from tests.steps.states import dealt, every_version

BOT, PERSON = Occupant(bot="steady"), Occupant(1)


@pytest.mark.parametrize(
    ("other", "rated", "offered"),
    [(BOT, False, True), (BOT, True, False), (Occupant(2, left=True), False, False)],
)
def test_hints_are_for_one_person_among_bots_unrated(other, rated, offered):
    table = TableState(1, "", Kind.PRIVATE, CLASSIC, 101, False, "", rated)
    assert table._replace(seats=(PERSON, other, BOT, BOT)).alone_with_bots is offered


def test_a_spectator_gets_no_hint(site):
    page = Visitor(site.url).connect(Visitor(site.url).open_table())
    page.send("hint")
    assert page.refusal() == "WATCHING"


def test_there_is_no_hint_against_another_person(site):
    _, pages = gather([Visitor(site.url), Visitor(site.url)])
    for page in pages:
        page.wait_for(lambda page: "data-move" in page.fragments.get("hand", ""))
        page.send("hint")
        assert page.refusal() == "NO_HINTS"


def my_turn():
    return next(table for table in every_version(dealt(people=1)) if table.to_act == 0)


def refusal_of(table):
    with pytest.raises(RefusedError) as refused:
        services.ask(table, 1)
    return refused.value.refusal


def test_a_hint_is_refused_out_of_turn_when_away_and_when_rated():
    theirs = next(table for table in every_version(dealt(people=1)) if table.to_act == 1)
    assert refusal_of(theirs) is Refusal.NOT_YOUR_TURN
    assert refusal_of(my_turn().with_attendance(0, Attendance(away=True))) is Refusal.AWAY
    assert refusal_of(my_turn()._replace(rated=True)) is Refusal.NO_HINTS


def test_a_hint_for_the_open_hand_uses_both_of_the_declarers_hands():
    def declares(table):
        return table.match.deal.declarer == 0 and table.to_act == 2 == table.match.deal.open_seat

    tables = (each for seed in count() for each in every_version(dealt(ESLI, 1, seed, length=1)))
    table = next(filter(declares, tables))
    view = services.ask(table, 1)
    assert (view.hand, view.open_hand) == table.match.deal.hands[::2]
    for level in LEVELS.values():
        move = level(view, Random(0))
        assert move in view.open_hand
        assert f'data-suggests="{move}"' in hint_frame(view, move, table.turn, "en")


def test_hints_are_rate_limited():
    table = my_turn()
    for _ in range(services.HINTS.most):
        assert services.ask(table, 1).seat == 0
    assert refusal_of(table) is Refusal.TOO_MANY_HINTS


@pytest.mark.parametrize(("turns_since", "frames"), [(0, 1), (1, 0)])
def test_a_hint_that_comes_after_its_turn_is_dropped(monkeypatch, turns_since, frames):
    table, socket = my_turn(), TableConsumer()
    view = services.ask(table, 1)
    monkeypatch.setattr(thinking, "in_background", AsyncMock(return_value=steady_advice(view)))
    socket.push = AsyncMock()
    socket.audience = SimpleNamespace(table=table._replace(turn=table.turn + turns_since))
    asyncio.run(messages._answer(socket, table, view))
    assert socket.push.await_count == frames


def test_a_worker_gives_the_experts_whole_hint(monkeypatch):
    monkeypatch.setattr(messages, "PATIENCE", 60)
    monkeypatch.setattr(messages, "steady_advice", None)
    view = perspective(my_turn().match, 0)
    assert asyncio.run(messages._advice(view, "seed")) == expert_advice(view, "seed")


@pytest.mark.parametrize("is_lost", [True, False])
def test_steady_teaches_when_the_pool_fails_or_is_too_busy(monkeypatch, is_lost):
    async def no_answer(*_):
        if is_lost:
            raise thinking.ThinkingUnavailableError
        await asyncio.Event().wait()

    monkeypatch.setattr(messages, "PATIENCE", 0.01)
    monkeypatch.setattr(thinking, "in_background", no_answer)
    view = perspective(my_turn().match, 0)
    advice = asyncio.run(messages._advice(view, "seed"))
    assert advice == steady_advice(view)
    assert advice.facts[0].chance and advice.other.versus.chance
