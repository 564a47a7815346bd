"""The games that the judge tries things in. In fog, each stands on one fill, in the clear."""

from dataclasses import replace

from warroom.game.game import Game
from warroom.game.position import Position
from warroom.game.view import View
from warroom.plan.fills import filled, in_clear, unseen

FILLS = 64
"""Seeds share so many fills, since one takes longer to make than a turn does to play."""


def knows_hand(position: Position, seat: int | None) -> bool:
    return seat is not None and (not position.hands or position.hands[seat] is not None)


def knows_mission(position: Position, seat: int | None) -> bool:
    return seat is not None and bool(position.missions and position.missions[seat])


def view_of(position: Position, seat: int | None) -> View:
    """A view whose samples deal all that the position leaves open, the seat's own secrets too."""
    position = in_clear(position)
    if position.phase != "defend":
        game = position.game(seed=0, dice="real")
    else:  # real dice cannot begin in mid-roll, and a seed would deal the seat what it lacks
        game = position.game(seed=0)
        lacks_mission = position.rules.game.has_missions and not knows_mission(position, seat)
        seat = None if lacks_mission or not knows_hand(position, seat) else seat
    return game.public_view() if seat is None else game.view(seat)


def best_guess(view: View) -> View:
    """The view itself, or in fog one that takes its guesses for the truth."""
    return view_of(view.position(), view.me) if view.rules.game.has_fog else view


class Samples:
    """Games that the viewer cannot tell from their own.

    `fog` is the viewer's position, where `view` is already the best guess at it.
    """

    def __init__(self, view: View, fog: Position | None = None) -> None:
        if view.rules.game.has_fog:
            fog = view.position()
        self.guess = best_guess(view)
        self.fog = fog if fog is not None and unseen(fog) else None
        self._fills: dict[int, View] = {}

    def start(self, seed: int) -> View:
        """The board from which the game of this seed starts."""
        if self.fog is None:
            return self.guess
        if (number := seed % FILLS) not in self._fills:
            fill, board = filled(self.fog, number), self.guess.position()
            board = replace(board, owners=fill.owners, armies=fill.armies)
            if board.to_move != self.guess.me:  # a rival's income goes with its land
                board = fill
            self._fills[number] = view_of(board, self.guess.me)
        return self._fills[number]

    def game(self, seed: int) -> Game:
        return self.start(seed).sample(seed)

    def starts(self, most: int = FILLS) -> list[View]:
        return [self.start(seed) for seed in range(1 if self.fog is None else most)]
