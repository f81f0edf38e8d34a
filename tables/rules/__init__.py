"""The rules of the games: immutable values, with no clock, randomness or Django."""
