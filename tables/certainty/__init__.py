"""Which tricks a seat is sure of, from its perspective alone. Start at `search`."""
