import json

import pytest

from accounts.models import Player
from tables.board.words import BOT_LABELS, LEVEL_NAMES
from tables.bots.levels import LEVELS
from tables.models import Table
from tables.ratings.skill import BOT_RATINGS
from tables.rules.ruleset import RULESETS
from tables.runtime.messages import read_message
from tables.state import Attendance
from tables.steps.refusals import Refusal, RefusedError
from tables.store import live, seating
from tests.pages.test_pages import opened
from tests.steps import states
from tests.store.rows import played

pytestmark = pytest.mark.django_db


def levels_at(table):
    return [occupant.bot for occupant in live.load(table.id).seats]


def test_every_level_has_its_words_and_ratings():
    assert list(LEVEL_NAMES) == list(BOT_LABELS) == list(LEVELS)
    assert set(BOT_RATINGS) == {(level, game) for level in LEVELS for game in RULESETS}


@pytest.mark.parametrize(
    ("sent", "level"), [("easy", "easy"), (" Expert", "expert"), ("", "steady")]
)
def test_the_level_is_seated_and_offered_next_time(client, sent, level):
    opened(client, level="easy")
    assert levels_at(opened(client, level=sent)) == ["", level, level, level]
    assert client.get("/").text.count(f'value="{level}" selected') == 1
    assert f'value="{level}" checked' in client.get("/new/").text


@pytest.mark.parametrize("path", ["/play/", "/new/"])
@pytest.mark.parametrize("level", ["wizard", "\0", "<b>" * 5000], ids=len)
def test_an_unknown_level_is_refused_with_the_choices(client, path, level):
    page = client.post(path, {"variant": "classic", "level": level}, follow=True).text
    assert "easy, steady or expert" in page
    assert not Table.objects.exists()


@pytest.mark.parametrize("level", ["wizard", 0, [], {}, True])
def test_a_message_with_an_unknown_level_is_refused(level):
    with pytest.raises(RefusedError) as refused:
        read_message(json.dumps({"type": "bot", "seat": 1, "level": level}))
    assert refused.value.refusal is Refusal.UNKNOWN_LEVEL


def test_the_hosts_levels_are_named_on_every_page_and_kept_for_the_rematch(client):
    table = opened(client, "/new/", deals="1", level="easy")
    host = Player.objects.get()
    for message in ({"seat": 1}, {"seat": 2}, {"seat": 2, "level": "Steady"}):
        arguments = read_message(json.dumps({"type": "bot", **message})).arguments
        table = seating.add_bot(table, host.pk, *arguments)
    table = played(seating.start(table, host.pk))
    assert levels_at(table) == ["", "easy", "steady", "easy"]
    for path in ("/history/", f"/t/{table.code}/", f"/m/{table.code}/", f"/m/{table.code}/replay/"):
        page = client.get(path, follow=True).text
        assert "easy bot" in page and "steady bot" in page, path
    following = seating.rematch(table, host)
    assert levels_at(following) == levels_at(table)
    assert live.load(following.id).bot_level == "easy"


def test_quick_play_ignores_the_level(client):
    opened(client, level="expert")
    client.post("/quick/", {"variant": "classic", "level": "easy"})
    client.post("/quick/now/")
    table = Table.objects.get(kind="quick")
    assert sorted(levels_at(table)) == ["", "steady", "steady", "steady"]


def test_an_away_seat_is_played_by_steady_whatever_the_tables_level():
    def moves(level):
        table = states.dealt(bot_level=level)._replace(attendance=(Attendance(away=True),) * 4)
        return states.advanced(table, lambda table: table.to_act is None).match.deal.moves

    assert moves("easy") == moves("expert") == moves("steady")
