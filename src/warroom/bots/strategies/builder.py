from warroom.bots.base import Bot
from warroom.bots.tactics import (
    Pair,
    armies,
    best_attack,
    card_raid,
    has_more_to_attack,
    in_any_order,
    main_stack,
    own_side,
    regroup,
    share_out,
    time_to_finish,
)
from warroom.game.moves import Attack, Fortify, Place
from warroom.game.pieces import Continent, Territory
from warroom.game.view import View


class Builder(Bot):
    """Works on whichever continent pays best for what it would cost now, and guards the rest."""

    def project(self, view: View) -> list[Territory]:
        """What is missing from the best continent that it borders."""
        me = view.me

        def appeal(continent: Continent) -> float:
            cost = sum([t.armies + 1 for t in continent.missing(me)])
            there = sum([t.armies for t in continent if t.owner == me])
            return (continent.bonus + 1) * (there + 3) / (cost + 2) / len(continent)

        near = {enemy.continent for front in view.fronts for enemy in front.enemies}
        if teammates := set(own_side(view)) - {me}:  # their land can never be taken
            near = {c for c in near if teammates.isdisjoint([t.owner for t in c])} or near
        return max(near, key=appeal).missing(me) if near else []

    def place(self, view: View) -> Place | Territory:
        for front in view.fronts:
            short = min(front.pressure, 5) - front.armies
            if short > 0 and front.continent.owner == view.me:
                return Place(front, min(short, view.reserve))
        missing = set(self.project(view))
        bases = [t for t in view.fronts if not missing.isdisjoint(t.enemies)]
        return max(in_any_order(view, bases), key=armies) if bases else main_stack(view)

    def attack(self, view: View) -> Attack | Pair | None:
        if time_to_finish(view, 1):
            return super().attack(view)
        missing = set(self.project(view))
        move = best_attack(view, 0.6, lambda s, t: (t in missing) * view.odds(s, t))
        return move or card_raid(view)

    def occupy(self, view: View) -> int:
        assert view.battle
        at_home = view.battle[0].continent.owner == view.me
        return share_out(view) if at_home and not has_more_to_attack(view) else super().occupy(view)

    def fortify(self, view: View) -> Fortify | None:
        return regroup(view, [t for t in view.fronts if t.continent.owner == view.me])
