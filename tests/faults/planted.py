"""`batak` with a fault planted for each check, or only those that $PLANTED names.

Run it with `python -P`.
"""

import os
import sys

import django

os.environ["DJANGO_SETTINGS_MODULE"] = "batak_site.settings"
django.setup()

# ruff: noqa: E402
from batak_site import cli
from tables.board.pieces import pieces_in
from tables.board.scene import Scene
from tables.ratings import receivers
from tables.runtime.table_socket import TableConsumer
from tables.steps import deadlines, turns
from tables.store import finish, live, records

_unplanted = set(os.environ.get("PLANTED", "").split())


def replaces(owner, name):
    """The function is given the original, and then its arguments."""
    original = getattr(owner, name)

    def plant(function):
        if function.__name__ in os.environ.get("PLANTED", function.__name__).split():
            _unplanted.discard(function.__name__)
            setattr(owner, name, lambda *arguments: function(original, *arguments))

    return plant


@replaces(turns, "play")
def a_pass_counts_for_the_next_seat_too(play, table, player_id, move, version, moment):
    table = play(table, player_id, move, version, moment)
    if move == "pass" and len(table.match.deal.moves) == 1:
        seat = table.to_act
        return turns.make_move(table, table.match, seat, move, table.attendance[seat], moment)
    return table


@replaces(live, "overdue")
def the_sweeper_finds_nothing(overdue, before, most):
    return []


@replaces(records, "commitment_to")
def a_record_commits_to_another_seed(commitment_to, seed):
    return commitment_to(seed[::-1])


@replaces(finish, "_note_play")
def a_total_is_added_twice(note_play, seat, *arguments):
    note_play(seat, *arguments)
    seat.total *= 2


@replaces(receivers, "_rate")
def a_match_is_rated_twice(rate, *arguments):
    rate(*arguments)
    rate(*arguments)


@replaces(Scene, "fragments")
def a_label_tells_spectators_a_hidden_card(fragments, scene, player_id, language, moment):
    shown, table = fragments(scene, player_id, language, moment), scene._table
    if player_id is None and table.to_act is not None:
        name = pieces_in(language).card_names[table.match.deal.hands[table.to_act][0]]
        shown.contents["prompt"] += f'<i aria-label="{name}"></i>'
    return shown


@replaces(deadlines, "earns_fresh_clock")
def no_outage_is_noticed(earns_fresh_clock, *arguments):
    return False


@replaces(TableConsumer, "show")
async def an_arabic_page_gets_only_its_first_frame(show, consumer, *arguments):
    if consumer.language != "ar" or consumer.screen.version < 0:
        await show(consumer, *arguments)


if __name__ == "__main__":
    sys.exit(f"There is no bug called {_unplanted}." if _unplanted else cli.main())
