from collections.abc import Sequence

from warroom.bots.base import Bot
from warroom.bots.tactics import Pair, best_attack, in_any_order, main_stack, own_side, regroup
from warroom.game.moves import Fortify
from warroom.game.pieces import Territory
from warroom.game.view import View

WHIM = 1.5
"""The most that chance adds to a claim's cost, in borders with others."""


def _fronts_saved(target: Territory, side: Sequence[int | None]) -> int:
    """How many fewer fronts there are once `target` is taken. At worst it is one more."""
    around = target.neighbours
    closed = sum([t.owner in side and t.enemies == [target] for t in around])
    return closed - any(t.owner not in side for t in around)


class Blob(Bot):
    """Grows as one lump, always by the conquest that leaves it the fewest fronts."""

    def claim(self, view: View) -> Territory:
        def cost(t: Territory) -> float:
            exposed = sum([n.owner != view.me for n in t.neighbours])
            return exposed + len(t.continent) / 4 + WHIM * view.random.random()

        near = {t for own in view.mine for t in own.neighbours if not t.armies}
        return min([t for t in view.unclaimed if t in near or not near], key=cost)

    def place(self, view: View) -> Territory:
        def appeal(front: Territory) -> float:
            return front.armies + 3 * len(front.friends) - len(front.enemies)

        return max(in_any_order(view, view.fronts), key=appeal, default=None) or main_stack(view)

    def attack(self, view: View) -> Pair | None:
        side = own_side(view)

        def worth(source: Territory, target: Territory) -> float:
            saved, chance = _fronts_saved(target, side), view.odds(source, target)
            # It opens one more front only for a card, or with armies to spare.
            if saved < 0 and view.conquered and source.armies < 2 * source.pressure + 6:
                return 0
            return 1 + saved + chance

        return best_attack(view, 0.65, worth)

    def fortify(self, view: View) -> Fortify | None:
        return regroup(view, view.fronts)
