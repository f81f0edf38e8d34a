"""Wiring only: settings, routes, the server and the command line."""

from tables import moved as moved
