"""What stands between the network and the site, and what an operator sees of it."""
