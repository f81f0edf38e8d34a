"""The daily deals: the same cards for everyone, once a day."""
