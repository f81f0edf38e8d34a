"""Saying "The rest are mine" at a live table."""
