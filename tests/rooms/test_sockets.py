"""A room's page and its chat, kept up to date by a real server."""

import time
from contextlib import closing

import pytest

from tables.rooms.limits import HERE_WITHIN
from tests.harness.client import TablePage, Visitor


def named(url, name):
    visitor = Visitor(url)
    visitor.post("/accounts/introduce/", own_name=name)
    return visitor


def open_room(visitor):
    return visitor.post("/r/new/", name="Thursday", variant="ihaleli", deals=1, clock=120)


def in_room(visitor, room):
    page = TablePage(visitor.open_socket(f"/ws{room}"))
    page.receive()
    return closing(page)


def shows(page, text, part="room-now"):
    return page.wait_for(lambda page: text in page.fragments.get(part, ""), timeout=20)


def player_id(visitor, room, name):
    listed = visitor.get(f"{room}manage/").partition(f"<bdi>{name}</bdi>")[0]
    return listed.rpartition('data-member="')[2].partition('"')[0]


def test_the_page_follows_who_comes_the_table_and_its_result(site):
    owner, friend = named(site.url, "Owner"), named(site.url, "<i>Friend")
    room = open_room(owner)
    with in_room(owner, room) as page:
        with in_room(friend, room):
            shows(page, "&lt;i&gt;Friend")
        assert room in friend.get("/")
        code = friend.post(f"{room}play/").split("/")[2]
        shows(page, 'data-room-play="sit"')
        with closing(friend.connect(code)) as table:
            table.send("start")
            shows(page, 'data-room-play="take"')
            table.play_until()
        shows(page, f"/m/{code}/replay/", "room-score")
        shows(page, 'data-room-play="start"')


def test_only_members_follow_a_replaced_link(site):
    owner, member, pest = (named(site.url, name) for name in ("Owner", "Member", "Pest"))
    room = open_room(owner)
    with (
        in_room(member, room) as members,
        in_room(pest, room) as pests,
        in_room(Visitor(site.url), room) as strangers,
    ):
        owner.post(f"{room}manage/", action="remove", player=player_id(owner, room, "Pest"))
        replaced = owner.post(f"{room}manage/", action="replace_link").removesuffix("manage/")
        shows(members, f'href="{replaced}" data-go')
        for page in (pests, strangers):
            assert replaced not in "".join(shows(page, 'href="/" data-go').frames)


def test_a_line_reaches_members_wherever_they_are_and_no_spectator(site):
    owner, friend, spectator = (named(site.url, name) for name in ("Owner", "Friend", "Spy"))
    room = open_room(owner)
    code = friend.post(f"{room}play/").split("/")[2]
    chat = owner.get(room).partition('id="chat-form" method="post" action="')[2].partition('"')[0]
    with (
        in_room(owner, room) as page,
        closing(friend.connect(code)) as table,
        closing(spectator.connect(code)) as watching,
    ):
        owner.post(chat, text="<img src=x> مرحبا")
        for each in (page, table):
            shows(each, 'dir="auto">&lt;img src=x&gt; مرحبا', "chat-feed")
        table.send("start")
        watching.wait_for(lambda page: page.phase != "waiting")
        assert "مرحبا" not in "".join(watching.frames)
    with in_room(friend, room) as later:
        shows(later, "مرحبا", "chat-feed")


@pytest.mark.slow
def test_no_seat_is_kept_for_a_tab_that_is_out_of_sight(site):
    owner, looking, away = (named(site.url, name) for name in ("Owner", "Looking", "Elsewhere"))
    room = open_room(owner)
    with in_room(looking, room) as page, in_room(away, room) as hidden:
        hidden.send("sight", visible=False)
        code = owner.post(f"{room}play/").split("/")[2]
        with closing(owner.connect(code)) as table:
            table.send("start")
            table.play_until()
        time.sleep(HERE_WITHIN.total_seconds())
        shows(page, 'data-room-play="start"')
        following = owner.get(owner.post(f"{room}play/"))
    assert "Looking" in following and "Elsewhere" not in following
