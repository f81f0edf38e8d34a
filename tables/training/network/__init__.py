"""Training the expert's play-out networks, by self-play."""
