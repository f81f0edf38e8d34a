"""How the rest of the site follows what happens to a player. Each is sent with `player`."""

from django.dispatch import Signal

# A change that others can see, such as a new name, has been saved.
player_changed = Signal()
# One of the player's sessions may no longer be theirs, so their sockets need checking.
access_changed = Signal()
# The player is banned or about to be deleted, and must give up every seat.
player_withdrawn = Signal()
# The player's ban has been lifted.
player_reinstated = Signal()
# Inside the deleting transaction, while the player's row is still there.
player_deleting = Signal()
# With `account` too, inside a transaction. Receivers pass on what the guest has, and answer with
# a `merging.Handover`.
player_merging = Signal()
# Receivers answer with a dict for the player's download.
data_requested = Signal()
# With `user` instead, who has no player yet, inside the creating transaction.
superuser_created = Signal()
