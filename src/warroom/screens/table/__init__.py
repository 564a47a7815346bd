"""What the page of a game at a real table is told, and what its taps mean."""
