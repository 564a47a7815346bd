"""The `Bot` base class, the built-in bots, and the loading of users' bots."""
