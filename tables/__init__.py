"""Batak itself, from the pure rules up to the sockets."""

from tables import moved as moved
