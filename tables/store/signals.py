"""How features follow what happens to tables. Each is sent on the thread that writes."""

from typing import Any

from django.dispatch import Signal

# Once, in the last move's transaction, with `table`, `match` and the Seat rows as `seats`. Their
# results are filled in, and are saved after the receivers have had their turn.
match_ended = Signal()
# With `table_id`, in the transaction in which an admin ends it.
table_ended_unrated = Signal()
# With the `table_id` of a rated table. Receivers answer with a SeatRating for each seat's number.
ratings_requested = Signal()
# With the `table_id` of a table whose cards are shared, and the `player_id`, or None, of someone
# who has no seat there. They may look only if a receiver answers True.
onlooker_came = Signal()
# With `player`, in the transaction that deletes them.
seats_made_anonymous = Signal()
# With `guest` and `account`, in the transaction that merges them. If `complete`, the guest goes.
seats_handed_over = Signal()
# Receivers pass their stored times to `rewinding.bring_forward`.
clock_set_back = Signal()
# Before and after the core's part of a round. Receivers answer with `pruning.delete_in_batches`.
pruning_starts, pruning_ends = Signal(), Signal()
# From Table or Player. Receivers answer with an `Exists` that holds for the rows they still need.
keepers_requested = Signal()
# A receiver answers True while a process from before house rules serves this database.
older_process_sought = Signal()


def answers(signal: Signal, sender: object = None, **details: object) -> list[Any]:
    return [answer for _receiver, answer in signal.send(sender, **details)]
