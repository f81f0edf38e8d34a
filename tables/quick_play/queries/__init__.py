"""Reading the queue, and who may join it."""
