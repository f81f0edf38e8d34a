from django.dispatch import Signal

# Sent with `player` once a change that others can see, such as a new name, is saved.
player_changed = Signal()
