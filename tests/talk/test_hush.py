"""Nothing that could signal a hand passes during a rated deal of a partnership game."""

from types import SimpleNamespace

import pytest
from asgiref.sync import async_to_sync

from tables.kinds import Kind
from tables.rules.ruleset import ESLI, IHALELI
from tables.runtime.audiences import watched
from tables.state import Stage
from tables.steps.refusals import RefusedError
from tables.store import live, seating
from tables.talk import messages, services
from tables.talk.phrases import Phrase
from tests.steps.states import advanced, dealt, every_version
from tests.store.rows import hurried, new_players, played


@pytest.fixture
def said(monkeypatch):
    phrases = []
    monkeypatch.setattr(services, "RATES", ())
    monkeypatch.setattr(services, "publish", lambda _, **event: phrases.append(event["phrase"]))
    return phrases


def test_every_phrase_is_refused_in_a_deal_and_allowed_between_deals_and_after(said):
    open_at = []
    for table in every_version(dealt(ESLI, rated=True, length=2)):
        for phrase in Phrase:
            if table.match.deal.result:
                services.say(table, 1, phrase)
            else:
                with pytest.raises(RefusedError, match="HUSHED"):
                    services.say(table, 1, phrase)
        open_at += [table.stage] * bool(table.match.deal.result)
    assert {*open_at} == {Stage.PLAYING, Stage.OVER}
    assert said == [*Phrase] * len(open_at)


@pytest.mark.parametrize("table", [dealt(ESLI), dealt(IHALELI, rated=True)])
def test_friends_and_lone_players_talk_as_they_play(said, table):
    services.say(table, 1, Phrase.OOPS)
    assert said == ["oops"]


def test_a_phrase_that_arrives_after_the_next_deal_has_begun_is_dropped(monkeypatch):
    frames = []

    async def push(frame):
        frames.append(frame)

    viewer = SimpleNamespace(player_id=3, language="en", push=push)
    bidding = dealt(ESLI, rated=True)
    for table, heard in ((bidding, 0), (advanced(bidding, lambda each: each.to_act is None), 1)):
        monkeypatch.setitem(watched, 1, SimpleNamespace(table=table, viewers=[viewer]))
        async_to_sync(messages._pass_on)(1, 0, "tea")
        assert len(frames) == heard


@pytest.mark.django_db
def test_a_new_name_reaches_the_table_when_the_deal_ends():
    players = new_players(4)
    seats = tuple(map(seating.as_occupant, players))
    table = elsewhere = hurried(seating.open_table(Kind.QUICK, ESLI, 3, seats, rated=True))
    players[0].name = "Lead hearts"
    players[0].save()
    seating.show_changed_player(players[0])
    assert live.reload(table).seats[0].name == "Player 0"
    table = played(table, until=lambda each: each.to_act is None)
    assert table.seats[0].name == live.reload(elsewhere).seats[0].name == "Lead hearts"
