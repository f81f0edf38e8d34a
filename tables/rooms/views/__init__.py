"""A room's pages and forms."""
