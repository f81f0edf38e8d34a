"""Puzzles: endings with an answer that is certain."""
