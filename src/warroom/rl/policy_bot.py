"""A learned policy as a bot."""

from functools import lru_cache
from typing import Any

from warroom.bots.base import Bot
from warroom.game import moves
from warroom.game.pilot import move_of, sampled_state
from warroom.game.view import View
from warroom.rl.choices import Choices
from warroom.rl.feature_columns import FeatureColumns
from warroom.rl.layout import Layout, Observation
from warroom.rl.observer import Observer

_layout_of = lru_cache(maxsize=8)(Layout)


class PolicyBot(Bot):
    """A bot that plays by `act`, which is asked just what an environment would ask."""

    evaluator_features: bool = False
    """Set it to True for a policy that was trained with that option."""

    _unplayed: tuple[View, int, moves.Move] | None = None
    """A move that the policy chose too early, which is kept for the next decision."""

    def act(self, observation: Observation) -> int:
        """An action within the observation's `action_mask`. Any other forfeits the game."""
        raise NotImplementedError("A PolicyBot needs an act() method of its own.")

    def _move(self, view: View, *kinds: type) -> Any:
        """The policy's next move if it is of those kinds, and otherwise None."""
        state, kept, self._unplayed = sampled_state(view), self._unplayed, None
        if kept and kept[0] is view and kept[1] == state.moves:
            move = kept[2]
        else:
            has_fog = view.rules.game.has_fog
            layout = _layout_of(view.map, len(view.players), has_fog, self.evaluator_features)
            choices, code = Choices(state), None
            features = FeatureColumns(state.board) if layout.evaluator_features else None
            observer = Observer(choices, features)
            while code is None:
                action = self.act(layout._seen(observer, view.me))
                code = choices.choose(layout._allowed(choices, action))
            move = move_of(state.board, code)
        if isinstance(move, kinds):
            return move
        self._unplayed = view, state.moves, move
        return None

    def claim(self, view: View) -> Any:
        return view[self._move(view, moves.Claim).territory]

    def choose_capital(self, view: View) -> Any:
        return view[self._move(view, moves.Capital).territory]

    def trade(self, view: View) -> Any:
        move = self._move(view, moves.Trade)
        return move and move.cards

    def place(self, view: View) -> Any:
        return self._move(view, moves.Place, moves.Pass)

    def attack(self, view: View) -> Any:
        return self._move(view, moves.Attack)

    def defend(self, view: View) -> Any:
        return self._move(view, moves.Defend).dice

    def occupy(self, view: View) -> Any:
        return self._move(view, moves.Occupy).armies

    def fortify(self, view: View) -> Any:
        return self._move(view, moves.Fortify)
