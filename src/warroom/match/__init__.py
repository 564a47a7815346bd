"""People and bots at a table: who plays each seat, and whose secrets the screen may show.

Nothing here uses HTTP, files, threads or processes, so that it can also run in a browser. Whoever
hosts a match stores its game, and says in an `Offer` how to seat the user's own bots.
"""
