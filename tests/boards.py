"""The board after each turn, by two routes."""

from warroom.game.game import replayed


def boards_of(game):
    """Each turn's last board, by the engine's own replay."""
    boards = {}

    def watch(now):
        turn = now.history[-1].turn if now.history else 0
        boards[turn] = [(t.owner, t.armies) for t in now.view(0).territories]

    replayed(game.record(), watch)
    return boards


def boards_in(pages):
    for page in pages:
        board = list(zip(page["owners"], page["armies"], strict=True))
        for turn in page["turns"]:
            for t, *holding in turn["changes"]:
                board[t] = tuple(holding)
            yield list(board)
