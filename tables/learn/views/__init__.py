"""The rules page, and the lessons."""
