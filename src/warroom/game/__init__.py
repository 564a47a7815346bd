"""The game: one state machine, the moves made on it, what a player may see, and its record."""
