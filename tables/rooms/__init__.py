"""A lasting place for the same friends: one link, a table at a time, and standings."""
