from warroom.bots.base import Bot
from warroom.bots.tactics import Pair, best_attack, gather, in_any_order, main_stack, time_to_finish
from warroom.game.moves import Attack, Fortify
from warroom.game.pieces import Territory
from warroom.game.view import View


class Turtle(Bot):
    """Piles up in one shell, snaps only at sure things, and comes out when it outnumbers all."""

    def out(self, view: View) -> bool:
        return time_to_finish(view, 0.8)

    def place(self, view: View) -> Territory:
        if view.turn:
            return main_stack(view)
        shells = in_any_order(view, view.fronts or view.mine)
        return min(shells, key=lambda t: (len(t.continent), len(t.neighbours)))

    def attack(self, view: View) -> Attack | Pair | None:
        if self.out(view):
            return super().attack(view)
        return None if view.conquered else best_attack(view, 0.95, lambda _, t: 1 / t.armies)

    def occupy(self, view: View) -> int:
        assert view.battle
        stay = view.battle[0].enemies and not self.out(view)
        return view.choices[0] if stay else super().occupy(view)

    def fortify(self, view: View) -> Fortify | Pair | None:
        return super().fortify(view) if self.out(view) else gather(view, main_stack(view))
