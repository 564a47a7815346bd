"""The network's first guess at everyone's chance to win, from what one seat may see."""

from warroom.evaluate.average_position import AveragePosition
from warroom.evaluate.network import PREFERENCES, NetworkEvaluator, learned
from warroom.evaluate.threats import TURN_NOT_BEGUN
from warroom.game import pilot
from warroom.game.moves import Fortify
from warroom.game.view import View

Chances = tuple[float, ...]
"""By seat. Teammates each have their team's."""

_GOING_ON = 0.75
"""In mid-turn, the weight of the mover's attacks being still to come, rather than all made."""


def with_card(chance: float, earned: float) -> float:
    """A chance, with what the network overlooks in a card that is `earned` so often.

    Training learns how strongly marshal should prefer a card. That allows for the network's errors
    as well as for the card's worth, so half of it is taken.
    """
    liking: float = learned().preferences[PREFERENCES.index("earned_card")]
    return chance + liking / 2 * earned * chance * (1 - chance)


def knows_hand(view: View) -> bool:
    return view.me is not None and len(view.hand) == view.players[view.me].cards


class ChanceEstimator:
    """Guesses the chances in views of any game on the board of `view`.

    It uses a view's own cards and mission only if `view` itself knows those.
    """

    def __init__(self, view: View) -> None:
        board = pilot.board_of(view)
        self._evaluator = NetworkEvaluator(board, learned(), choosing=False)
        self._position = AveragePosition(board)
        self._knows = knows_hand(view), view.mission is not None

    def _load(self, view: View, state: "pilot.State") -> None:
        self._position.load(state, view.me or 0)
        self._position.hide_secrets(*self._knows)
        self._evaluator.prepare(state)

    def _weigh(self, first: int, reserve: float = TURN_NOT_BEGUN) -> Chances:
        self._evaluator.weigh(self._position, first, reserve)
        return tuple(self._evaluator.chances)

    def now(self, view: View) -> Chances:
        """At any moment after the claims. Nobody has a chance in a game that nobody won."""
        state, mover = pilot.sampled_state(view), view.mover
        if view.phase == "over":
            return tuple(float(player.team == state.winner) for player in view.players)
        self._load(view, state)
        if not view.turn:
            return self._weigh(state.first_seat)
        begun = view.phase != "reinforce" or state.placing or state.conquered
        if not begun and state.reserve_of(mover) == state.income(mover):
            return self._weigh(mover)
        stopping = self.stopping_in(view, state)
        if view.phase == "fortify":
            return stopping
        # The network knows only the ends of turns, and this moment lies between two of them.
        going_on = self._weigh(mover, 0.0)
        return tuple(b + _GOING_ON * (a - b) for a, b in zip(going_on, stopping, strict=True))

    def stopping(self, view: View, last: Fortify | None = None) -> Chances:
        """If the turn ended here, or with that `last` move, and before its card is seen.

        Any armies still to place go to the mover's largest stack.
        """
        if view.phase == "over":
            return self.now(view)
        return self.stopping_in(view, pilot.sampled_state(view), last)

    def stopping_in(self, view: View, state: "pilot.State", last: Fortify | None = None) -> Chances:
        """As `stopping`, in a game that is not over, for a caller that has sampled its state."""
        self._load(view, state)
        if reserve := view.players[view.mover].reserve:
            land = view.players[view.mover].territories
            self._position.add(max(land, key=lambda t: (bool(t.enemies), t.armies)).number, reserve)
        if last is not None:
            source = view[last.source]
            armies = last.armies or source.movable
            self._position.add(source.number, -armies)
            self._position.add(view[last.target].number, armies)
        return self._weigh(view.mover + 1)
