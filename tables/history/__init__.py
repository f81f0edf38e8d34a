"""Finished matches: their lists, results and replays."""
