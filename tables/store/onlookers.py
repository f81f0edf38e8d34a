"""Who may look at a table. Where other tables get the same cards, a played card is a spoiler."""

from tables.state import TableState
from tables.store.signals import answers, onlooker_came


def may_look(table: TableState, player_id: int | None) -> bool:
    if not table.policy.shared_cards or table.person(player_id):
        return True
    return any(answers(onlooker_came, table_id=table.id, player_id=player_id))
