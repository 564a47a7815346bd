def redeal(game, seat):
    """Deal every hand but that of `seat` afresh, and change nothing else."""
    cards = game._state.cards
    for other in range(len(game.players)):
        if other != seat:
            cards.forget(other)
    cards.deal_unknown()
