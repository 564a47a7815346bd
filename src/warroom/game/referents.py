"""What the words of a move refer to, as a seat sees the game."""

from warroom.game.view import View
from warroom.game.words import Referents


def referents_of(view: View) -> Referents:
    hand = sorted(
        view.hand, key=lambda card: not card.territory or view[card.territory].owner != view.me
    )
    unknown = view.players[view.me].cards > len(hand)
    most_in = view.choices[-1] if view.phase == "occupy" else 0
    return Referents(view.map, hand, view.best_set or (() if unknown else None), most_in)
