"""The rules of both games: immutable values, with no clock, randomness or Django."""
