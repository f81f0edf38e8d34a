"""Fills an empty site, and prints what its visitors know and saw. `freeze` runs it in a release."""

# ruff: noqa: E402

import asyncio
import json
import os
import re
import time
from random import Random
from types import SimpleNamespace

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "batak_site.settings"
django.setup()

from batak_site.startup import collect_changed_static_files
from django.conf import settings
from django.test import Client
from tables.queries import live
from tables.queries.records import record_of
from tables.services import clock, play, reviews, seating
from tables.services.writes import change

from accounts import services
from accounts.identity import player_for_session
from accounts.models import User
from tables.review.findings import review
from tables.rules.ruleset import CLASSIC, IHALELI
from tables.state import Kind, Occupant
from tables.steps.deadlines import meet_deadline

people, passwords, tables = {}, {}, {}
# The same cards every time, since not every shuffle leads to each phase and to a mistake to review.
chance = Random(1)
seating.secrets = SimpleNamespace(
    choice=chance.choice, token_hex=lambda n: chance.randbytes(n).hex()
)
# Tables keep a time of their own, which jumps from deadline to deadline and stays in the past.
yesterday = time.time() - 24 * 60 * 60
clock.time = SimpleNamespace(time=lambda: yesterday)


class Person:
    def __init__(self, name):
        self.browser, people[name] = Client(), self

    def post(self, path, **fields):
        reply = self.browser.post(path, fields)
        assert reply.status_code == 302, reply.text
        return reply.url

    @property
    def session(self):
        return self.browser.cookies["sessionid"].value

    @property
    def player(self):
        return player_for_session(self.session)


def member(name, **fields):
    person = Person(name)
    passwords[name] = password = f"on üç لمّة {len(passwords)}"
    person.post(
        "/accounts/signup/", username=name, password1=password, password2=password, **fields
    )
    return person


def guest(role):
    """Joining the queue is the least that makes a visitor a guest."""
    person = Person(role)
    person.post("/quick/", variant="classic")
    person.post("/quick/cancel/")
    return person


def opened(kind, ruleset, length, *seated, level="steady", **options):
    seats = [seating.as_occupant(person.player) for person in seated]
    seats += [Occupant(bot=level)] * (4 - len(seats))
    return live.load(seating.open_table(kind, ruleset, length, tuple(seats), **options).id)


def after_deadline(table):
    clock.time.time = lambda: table.deadline
    return change(table, lambda table: meet_deadline(table, clock.this_moment()))


def played(table, until=lambda table: table.deadline is None, bold=False, silent=None):
    """People make their first legal move, or bid 13 if `bold`. The seat `silent` makes none."""
    for seat in table.people():
        table = play.give_nonce(table, table.seats[seat].player_id, f"c0ffee{seat}")
    while not until(table):
        assert table.deadline, "The match ended first."
        seat = table.to_act
        if seat in (None, silent) or table.bot_plays(seat):
            table = after_deadline(table)
        else:
            move = "13" if bold else table.match.deal.legal()[0]
            table = play.move(table, table.seats[seat].player_id, move, table.version)
    return table


def first_seat_is_to(phase, deal=1, tricks=0):
    return lambda table: (
        table.to_act == 0
        and (table.match.deal_number, table.match.deal.phase) == (deal, phase)
        and len(table.match.deal.tricks) >= tricks
    )


def write_review(person, table):
    async def run(function, *arguments):
        return function(*arguments)

    async def report(percent):
        pass

    person.post(f"/m/{table.code}/review/")
    claim = reviews.claim_next()
    work = review(record_of(table), table.match.results, claim.seat, run, report)
    findings = asyncio.run(work)
    assert findings.mistakes
    reviews.finish(claim, findings)


def make_history():
    """These people sit at no unfinished table, so what they saw can never change."""
    hamza, plain = member("أحمد", email="first@batak.example"), member("احمد")
    visitor, banned = guest("guest with a history"), member("banned")
    tables["rated classic"] = played(opened(Kind.QUICK, CLASSIC, 7, hamza, plain, rated=True))
    tables["rated ihaleli"] = played(opened(Kind.QUICK, IHALELI, 2, hamza, banned, rated=True))
    tables["over"] = played(opened(Kind.SOLO, IHALELI, 1, visitor, level="easy"))
    deleted = member("deleted")
    tables["with a deleted account"] = played(opened(Kind.PRIVATE, CLASSIC, 1, plain, deleted))
    services.delete_account(deleted.player)
    del people["deleted"], passwords["deleted"]
    write_review(hamza, tables["rated classic"])
    hamza.post(f"/t/{tables['rated ihaleli'].code}/report/1/", reason="name")
    services.ban(banned.player)
    passwords["root"] = "keys to the house"
    User.objects.create_superuser("root", password=passwords["root"])
    Person("root").post("/accounts/login/", login="root", password=passwords["root"])
    return ["أحمد", "احمد", "guest with a history"]


def make_unfinished_tables():
    admin, namesake, dotted = member("admin"), member("steady"), member("İı")
    member("Anonymous")
    first, second = guest("first guest"), guest("second guest")

    waiting = seating.open_private(first.player, CLASSIC, 1, relaxed=False)
    tables["waiting"] = seating.sit(waiting, dotted.player)
    tables["before a rematch"] = played(opened(Kind.PRIVATE, CLASSIC, 1, dotted, second))
    tables["rematch"] = seating.rematch(tables["before a rematch"], dotted.player)
    tables["shuffling"] = opened(Kind.SOLO, CLASSIC, 1, second)
    tables["bid"] = played(opened(Kind.SOLO, IHALELI, 1, admin), first_seat_is_to("bid"))
    naming = opened(Kind.SOLO, IHALELI, 1, namesake)
    tables["trump"] = played(naming, first_seat_is_to("trump"), bold=True)
    rated = opened(Kind.QUICK, IHALELI, 2, admin, namesake, rated=True)
    table = played(rated, first_seat_is_to("play", deal=2, tricks=6))
    tables["play"] = play.select(table, admin.player.pk, table.match.deal.legal()[0], table.version)
    tables["scored"] = played(opened(Kind.SOLO, IHALELI, 2, first), lambda t: t.to_act is None)
    table = played(opened(Kind.SOLO, CLASSIC, 1, dotted), first_seat_is_to("play", tricks=9))
    tables["break"] = play.take_break(table, dotted.player.pk)
    tables["away"] = played(
        opened(Kind.PRIVATE, CLASSIC, 1, first, second, relaxed=True),
        lambda table: table.attendance[1].away and table.to_act == 0,
        silent=1,
    )
    table = played(opened(Kind.SOLO, CLASSIC, 9, second), first_seat_is_to("play", tricks=3))
    tables["abandoned"] = play.leave(table, second.player.pk)
    closed = seating.open_private(second.player, CLASSIC, 51, relaxed=False)
    tables["closed"] = play.leave(closed, second.player.pk)
    Person("guest in the queue").post("/quick/", variant="ihaleli")


def described(table):
    table, names = live.load(table.id), {each.player.pk: name for name, each in people.items()}
    match, browser = table.match, Client()
    record = browser.get(f"/t/{table.code}/record.json")
    return {
        "code": table.code,
        "people": [names[each.player_id] for each in table.seats if each and each.player_id],
        "deal": match and match.deal_number,
        "phase": match and match.deal.phase,
        "moves": match and " ".join(match.deal.moves),
        "first_hand": match and " ".join(sorted(match.deal.hands[0])),
        "record": record.json() if record.status_code == 200 else None,
    }


def seen_by(person):
    data = person.browser.get("/accounts/data.json")
    return {
        "history": re.findall(r'data-match="(\w+)"', person.browser.get("/history/").text),
        "data": data.json() if data.status_code == 200 else None,
    }


def lines(items):
    return ",\n".join(f"{json.dumps(key, ensure_ascii=False)}: {value}" for key, value in items)


def section(entries):
    """One entry to a line, which keeps the file short and its diffs readable."""
    written = ((key, json.dumps(value, ensure_ascii=False)) for key, value in entries.items())
    return f"{{\n{lines(written)}\n}}"


collect_changed_static_files()
witnesses = make_history()
make_unfinished_tables()
site = {
    "secret_key": json.dumps(settings.SECRET_KEY),
    "passwords": section(passwords),
    "sessions": section({name: person.session for name, person in people.items()}),
    "players": section({name: person.player.pk for name, person in people.items()}),
    "tables": section({name: described(table) for name, table in tables.items()}),
    "seen": section({name: seen_by(people[name]) for name in witnesses}),
}
print(f"{{\n{lines(site.items())}\n}}")
