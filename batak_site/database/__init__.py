"""Starting on a database, sharing it, copying it and moving it."""
