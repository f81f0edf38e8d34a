"""Installing the site, and playing bots with no connection."""
