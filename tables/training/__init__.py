"""Fits and measures the steady bot by self-play. The site never imports this."""
