"""What friends type to each other, in a room or at a private table."""
