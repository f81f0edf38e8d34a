"""Visitors with cookies, and rooms in the database."""

from django.test import Client

from accounts.models import Player
from tables.rooms.models import Room
from tables.rooms.queries.standings import standings
from tables.store import live, seating
from tests.store.rows import played


class Friend(Client):
    def __init__(self, name="", **defaults):
        super().__init__(**defaults)
        if name:
            self.post("/accounts/introduce/", {"own_name": name})

    @property
    def player(self):
        session = self.session
        if "player_id" in session:
            return Player.objects.get(pk=session["player_id"])
        return Player.objects.get(user=session["_auth_user_id"])

    def open_room(self, name="Thursday", **fields):
        reply = self.post("/r/new/", {"name": name, "variant": "ihaleli", "deals": 1, **fields})
        return Room.objects.get(code=reply.url.split("/")[2])

    def play(self, room, **fields):
        return self.go(f"/r/{room.code}/play/", **fields)

    def go(self, path, **fields):
        """The table to which a form leads."""
        reply = self.post(path, fields)
        assert reply.url.startswith("/t/"), self.get(reply.url).text
        return live.load_by_code(reply.url.split("/")[2])

    def told(self, path, **fields):
        """The page that a form ends at."""
        return self.post(path, fields, follow=True).text

    def manage(self, room, action, **fields):
        return self.told(f"/r/{room.code}/manage/", action=action, **fields)


def friends(count):
    return [Friend(f"Friend {number}") for number in range(count)]


def begun(table):
    table = live.reload(table)
    if table.stage != "seating":
        return table
    return seating.start(table, table.seats[table.host_seat].player_id)


def play_match(room, people, **fields):
    table, *_ = [person.play(room, **fields) for person in people]
    return played(begun(table))


def rows(room, since=None):
    """Of the first standings: the names, and the matches played, those won and the points."""
    return {
        tuple(each.name for each in row.entrants): row[2:]
        for row in standings(room.pk, since)[0].rows
    }
