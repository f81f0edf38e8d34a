"""What the daily page and the home page read."""
