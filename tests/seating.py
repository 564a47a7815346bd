"""Who plays each seat of a test's game, once a page opens it."""

from warroom.bots.naming import built_in_name


def with_bots(game):
    """The game, noting a bot for each player who is named after one or after a bot's file."""
    bots = [n if built_in_name(n) or n.endswith((".py", ".trp")) else None for n in game.players]
    game.notes.setdefault("bots", bots)
    return game
