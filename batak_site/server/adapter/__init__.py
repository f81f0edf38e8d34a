"""All that relies on the insides of daphne and Twisted. tests/server/library_parts.py lists it."""
