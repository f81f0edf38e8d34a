"""A table's page, and what its players can do there."""
