"""The queue that seats strangers together."""
