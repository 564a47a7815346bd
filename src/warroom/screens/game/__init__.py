"""What the game page and its set-up form are told."""
