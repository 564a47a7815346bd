"""Judging a game: win chances, the best turns, mistakes, luck, and a look back."""
