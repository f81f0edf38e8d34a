"""Advice on a player's next move."""
