"""What the review of a game is told."""
