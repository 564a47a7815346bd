"""The exact result of one roll: the only place where dice are compared."""
