"""Choosing partners, in the database and on a phone."""

import pytest
from playwright.sync_api import expect

from tables.models import Seat
from tables.rules.ruleset import ESLI
from tables.store import live, seating, waiting
from tests.play.test_waiting_room import joined
from tests.store.rows import hurried, new_players, played


def gathered(players):
    table = seating.open_private(players[0], ESLI, 1, relaxed=False)
    for player in players[1:]:
        table = seating.sit(table, player)
    return table


def swapped(table, player, seat):
    return seating.change_seat(table, player.pk, seat, table.version)


@pytest.mark.django_db
def test_the_rows_follow_a_swap_and_someone_absent_stays_absent():
    host, friend, *_ = players = new_players(4)
    table = gathered(players)
    Seat.objects.filter(player=friend).update(seen_at=5)
    table = swapped(table, host, 2)
    loaded = live.load(table.id)
    assert loaded.seats == table.seats
    assert (loaded.seat_of(friend.pk), loaded.seat_of(host.pk), loaded.host_seat) == (0, 2, 2)
    assert Seat.objects.get(number=0).seen_at == 5 < Seat.objects.get(number=2).seen_at
    waiting.note_here({table.id: [friend.pk]})
    assert Seat.objects.get(number=0).seen_at > 5


@pytest.mark.django_db
def test_a_rematch_keeps_the_partners_until_the_host_changes_them():
    host, friend, third = players = new_players(3)
    table = swapped(gathered(players), friend, 3)
    table = played(hurried(seating.start(table, host.pk)))
    again = seating.rematch(table, host)
    assert [each.player_id for each in again.seats] == [host.pk, third.pk, None, friend.pk]
    swapped(again, host, 1)
    seating.rematch(table, third)
    again = live.load(seating.rematch(table, friend).id)
    assert [again.seat_of(each.pk) for each in players] == [1, 3, 0]


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("sent", "seat"), [(None, 2), ("", 2), (" ٣ ", 3), ("0", None), ("4", None), ("x", None)]
)
def test_the_form_takes_the_chosen_seat_once_or_says_why_not(client, sent, seat):
    table = gathered(new_players(1))

    def sit(**fields):
        reply = client.post(f"/t/{table.code}/sit/", fields, HTTP_ACCEPT="application/json")
        return reply.json()["refusal"]

    refusal = sit() if sent is None else sit(seat=sent)
    if seat is None:
        assert refusal == ("Someone is sitting there." if sent == "0" else NO_SEAT)
    else:
        assert (refusal, sit(seat=1)) == ("", "")
    assert live.load(table.id).people() == ([0, seat] if seat else [0])


NO_SEAT = "This table has no such seat."


def test_friends_choose_their_partners_on_their_phones(new_player):
    host = new_player().open_table("esli")
    own_side = host.page.locator(".side-chairs.own li:not(.empty)")
    friend = joined(new_player, host, "ar")
    expect(own_side).to_have_count(2)
    friend.press("#chair-3 [data-send=swap]")
    expect(own_side).to_have_count(1)

    late = new_player().visit(f"{host.page.url}?watch")
    late.press("#chair-1 [name=seat]")
    late.page.wait_for_selector("#table[data-seat='1']")

    host.press("#partner-choice [data-seat='1']")
    late.page.wait_for_selector("#table[data-seat='0']")
    expect(host.page.locator(".side-chairs.own #chair-3 [data-send=free]")).to_be_visible()
    host.page.locator("#start").tap()
    friend.page.wait_for_selector("#table[data-phase=bid][data-seat='3']")
