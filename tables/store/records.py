"""A finished match as a record."""

from typing import Any

from accounts.models import Player
from tables.models import PlayedDeal, Table
from tables.rules.card_sources import Seeded
from tables.rules.record import Record, RecordedDeal, Shuffle, write_record
from tables.rules.shuffle import commitment_to
from tables.state import Occupant, Stage, TableState, Takeover
from tables.store.live import as_occupant


def record_of(table: TableState) -> Record | None:
    """None until the match is over, since a record gives away the seed and every hand."""
    if table.stage is not Stage.OVER or not table.policy.shows_cards:
        return None
    cards, claims, deals = table.cards, dict(table.claimed_from), []
    for row in PlayedDeal.objects.filter(table_id=table.id).order_by("number"):
        dealt, moves = cards.deal(table.ruleset, row.number), tuple(row.moves.split())
        notes = tuple(row.automatic), claims.get(row.number)
        deals.append(RecordedDeal(dealt.dealer, dealt.hands, moves, *notes))
    shuffle = (
        Shuffle(commitment_to(cards.seed), cards.seed, cards.salt)
        if isinstance(cards, Seeded)
        else None
    )
    return Record(table.ruleset, table.length, tuple(deals), shuffle)


def download_of(table: TableState) -> dict[str, Any] | None:
    """The record as JSON data, with the players and the date."""
    record = record_of(table)
    if record is None:
        return None
    finished_at = Table.objects.values_list("finished_at", flat=True).get(pk=table.id)
    players = [_player(occupant) for occupant in table.seats if occupant]
    for takeover, former in former_occupants(table).items():
        until = {"until": {"deal": takeover.deal, "move": takeover.move}}
        players[takeover.seat].setdefault("before", []).append(_player(former) | until)
    return write_record(record) | {"players": players, "date": finished_at}


def former_occupants(table: TableState) -> dict[Takeover, Occupant]:
    """Who had each seat until it was taken over, under the name that they have now."""
    people = Player.objects.in_bulk([each.player_id for each in table.takeovers if each.player_id])
    return {
        each: as_occupant(people[each.player_id])
        if each.player_id in people
        else Occupant(bot=each.bot)
        for each in table.takeovers
    }


def _player(occupant: Occupant) -> dict[str, Any]:
    return {"name": occupant.name or None, "bot": occupant.bot or None}
