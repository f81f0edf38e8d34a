"""The only writers. Each changes a table through `writes.change`."""
