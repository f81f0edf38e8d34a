"""The commands that need no database: `verify`, `hint` and `arena`."""
