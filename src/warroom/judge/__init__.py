"""Judging a game: luck, and a look back over its turns."""
