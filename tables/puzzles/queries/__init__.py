"""What pages and other features may ask about puzzles."""
