"""Loading tables, and changing them through `writes.change`."""
