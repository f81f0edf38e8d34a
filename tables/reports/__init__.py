"""Players' complaints about each other."""
