"""Preset phrases that players say at a table."""
