"""The home page: open tables, and the ways to a new one."""
