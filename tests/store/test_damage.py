"""A table whose row cannot be read is set aside, and breaks nothing else."""

import json
import time

import pytest

from accounts import services as accounts
from tables.models import Table
from tables.state import Stage
from tables.store import live, play, pruning
from tests.admin.people import TABLES, act, listed, signed_in
from tests.ratings.rated import member
from tests.store.rows import played, started

pytestmark = pytest.mark.django_db


def with_state(**changes):
    return lambda row: {"state": json.dumps(json.loads(row.state) | changes)}


DAMAGE = {
    "not JSON": lambda row: {"state": "{"},
    "another kind of JSON": lambda row: {"state": "[]"},
    "an illegal move": with_state(moves="SA SA"),
    "a missing seat": with_state(attendance=[]),
    "no time": with_state(opens_at=None),
    "an unknown kind": lambda row: {"kind": "cup"},
}


@pytest.fixture
def player():
    return member("Ayşe")


def damaged(table, how="not JSON"):
    rows = Table.objects.filter(pk=table.id)
    rows.update(**DAMAGE[how](rows.get()))
    return table


@pytest.mark.parametrize("how", DAMAGE)
def test_its_deadline_sets_it_aside_with_its_state_kept(player, how):
    table = damaged(started([player]), how)
    state = Table.objects.get().state
    assert play.meet_deadline(live.load(table.id)).stage is Stage.CLOSED
    assert Table.objects.get().state == state
    assert not live.overdue(time.time() + 3600, 10)
    assert not live.tables_of(player)


@pytest.mark.parametrize("finished", [False, True])
def test_its_player_can_still_do_everything(client, player, finished):
    table = damaged(played(started([player])) if finished else started([player]))
    client.force_login(player.user)
    for action in ("sit", "rematch", "leave"):
        assert client.post(f"/t/{table.code}/{action}/", follow=True).status_code == 200
    for page in ("/", "/history/", "/accounts/data.json", f"/m/{table.code}/replay/"):
        assert client.get(page, follow=True).status_code == 200
    assert "could not read" in client.get(f"/t/{table.code}/").text
    assert Table.objects.get().stage == (Stage.OVER if finished else Stage.CLOSED)


@pytest.mark.parametrize("finished", [False, True])
@pytest.mark.parametrize(
    "change",
    [lambda player: accounts.rename(player, "Omar"), accounts.ban, accounts.delete_account],
)
def test_its_player_can_be_renamed_banned_or_deleted(player, change, finished):
    damaged(played(started([player])) if finished else started([player]))
    change(player)
    assert Table.objects.values_list("stage", "state").get() == (
        "over" if finished else "closed",
        "{",
    )


def test_the_operator_is_told_once_and_an_admin_clears_it(player, caplog):
    live._report_once.cache_clear()
    table = damaged(started([player]))
    for _ in range(3):
        play.meet_deadline(live.load(table.id))
    assert [f"Table {table.id} is set aside" in each for each in caplog.messages] == [True]
    boss = signed_in("boss", is_superuser=True)
    assert listed(boss, TABLES, stage="stuck") == [table.id]
    assert "Damaged, and set aside" in boss.get(TABLES).text
    act(boss, TABLES, "end", table.id)
    assert listed(boss, TABLES, stage="stuck") == []


def test_pruning_keeps_it(player):
    table = damaged(started([player]))
    play.meet_deadline(live.load(table.id))
    Table.objects.update(created_at="2020-01-01T00:00Z")
    list(pruning.batches())
    assert Table.objects.exists()


def test_a_mended_row_can_be_put_back_and_played_to_its_end(player):
    table = started([player])
    state = Table.objects.get().state
    play.meet_deadline(live.load(damaged(table).id))
    Table.objects.update(state=state, stage="playing", deadline=1)
    assert played(live.load(table.id)).stage is Stage.OVER
