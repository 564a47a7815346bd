from math import fsum

from warroom.bots.base import Bot
from warroom.bots.tactics import Pair, best_attack, in_any_order, regroup
from warroom.game.moves import Fortify
from warroom.game.pieces import Territory
from warroom.game.view import View


class Opportunist(Bot):
    """Ignores the map and goes by the odds alone: any battle that kills more than it costs."""

    def place(self, view: View) -> Territory:
        def prospects(front: Territory) -> float:
            force = front.armies + view.reserve
            return fsum([view.odds(front, t, force) for t in front.enemies]) * force

        return max(in_any_order(view, view.fronts or view.mine), key=prospects)

    def attack(self, view: View) -> Pair | None:
        def profit(source: Territory, target: Territory) -> float:
            return view.odds(source, target) * (target.armies + 1) - view.losses(source, target)

        return best_attack(view, 0.75, profit)

    def fortify(self, view: View) -> Fortify | None:
        return regroup(view, view.fronts)
