"""What a position is worth to each player: features, a network and its weights."""
