from warroom.bots.base import Bot
from warroom.bots.tactics import (
    Pair,
    bogged_down,
    gather,
    has_more_to_attack,
    is_dug_in,
    main_stack,
    own_side,
    team_fronts,
)
from warroom.game.moves import Attack, Fortify, Place
from warroom.game.pieces import Territory
from warroom.game.view import View


class Horde(Bot):
    """Keeps every army in one roaming stack that eats the weak land in its way."""

    def place(self, view: View) -> Place | Territory:
        return main_stack(view) if view.turn else super().place(view)

    def attack(self, view: View) -> Attack | Pair | None:
        if bogged_down(view):
            return super().attack(view)
        stack = main_stack(view)
        prey = [t for t in stack.enemies if view.odds(stack, t) >= (0.7 if view.conquered else 0.6)]
        if not prey or not is_dug_in(view, stack):
            return None
        side = own_side(view)

        def cost(target: Territory) -> tuple[bool, float]:
            dead_end = all(t.owner in side for t in target.neighbours)
            return not dead_end, target.armies - 6 * target.continent.share(view.me)

        # Dead ends come first, because the stack can take one without leaving its place.
        return stack, min(prey, key=cost)

    def occupy(self, view: View) -> int:
        if bogged_down(view) or has_more_to_attack(view):
            return super().occupy(view)
        assert view.battle
        source, target = view.battle
        return view.choices[0 if source.enemies and not target.enemies else -1]

    def fortify(self, view: View) -> Fortify | Pair | None:
        if bogged_down(view):
            return super().fortify(view)
        stack = max(view.mine, key=lambda t: t.armies)
        if stack.enemies:
            return gather(view, stack)
        step = view.toward(stack, team_fronts(view))
        return Fortify(stack, step) if step and stack.movable else None
