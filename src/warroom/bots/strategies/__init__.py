"""The simple built-in bots, one in each file."""
