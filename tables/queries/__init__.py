"""Reading from the database. Nothing here writes."""
