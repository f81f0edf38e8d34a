"""Trains the networks of `tables.bots.learned` by self-play."""
