"""People and bots at a table: what a seat may see and do.

Nothing here uses HTTP, files, threads or processes, so that it can also run in a browser. Whoever
hosts a match stores its game, and says in an `Offer` how to seat the user's own bots.
"""
