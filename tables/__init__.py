"""Batak itself, from the pure rules up to the sockets."""
