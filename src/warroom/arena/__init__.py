"""Single games, tournaments and their statistics."""
