"""Tables in the database, made and played through the services."""

from accounts.models import Player
from tables.rules.ruleset import IHALELI
from tables.steps.deadlines import meet_deadline
from tables.store import live, play, seating
from tables.store.clock import this_moment
from tables.store.writes import change


def new_players(count):
    return [Player.objects.create(name=f"Player {number}") for number in range(count)]


def started(players, ruleset=IHALELI, length=1):
    """A private table at its first bid, with bots in the other seats."""
    table = seating.open_private(players[0], ruleset, length, relaxed=False)
    for player in players[1:]:
        table = seating.sit(table, player)
    return hurried(seating.start(table, players[0].pk))


def hurried(table):
    """The table after its next deadline, without the wait."""
    return change(table, lambda t: meet_deadline(t, this_moment()._replace(now=t.deadline)))


def played(table, until=lambda table: table.deadline is None):
    """Everyone present makes their first legal move in time."""
    table = live.reload(table)
    while not until(table):
        if table.to_act is None or table.bot_plays(table.chooser):
            table = hurried(table)
        else:
            player_id = table.seats[table.chooser].player_id
            table = play.move(table, player_id, table.match.deal.legal()[0], table.version)
    return table
