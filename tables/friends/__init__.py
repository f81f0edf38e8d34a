"""Coming and going at a table of friends: late seats, lost seats and tea breaks."""
