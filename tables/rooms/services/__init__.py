"""Changing rooms."""
