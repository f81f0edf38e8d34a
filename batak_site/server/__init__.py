"""What stands between the network and the site, and what an operator sees of it."""

from tables.moved import forward

forward(__name__)
