"""The `Bot` base, and a file for each built-in bot."""
