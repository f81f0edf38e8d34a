"""All that depends on private parts of daphne, Twisted or Channels."""
