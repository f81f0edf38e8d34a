"""A player's past matches, and the pages of one."""
