"""The play of the bots that take a region, hold its choke points, and grow stage by stage."""

from collections.abc import Iterable, Sequence
from typing import ClassVar, NamedTuple

from warroom import Attack, Bot, Continent, Fortify, InputError, Place, Territory, View
from warroom.bots.tactics import Pair, armies, card_raid, main_stack, outnumbers, regroup


class Stage(NamedTuple):
    region: frozenset[Territory]
    """All that is to be held when the stage is done."""
    new: tuple[Territory, ...]
    """The part that earlier stages did not take."""
    posts: tuple[Territory, ...]
    """Where the armies that hold the region stand."""
    guards: frozenset[Territory]
    """The choke points and posts of the stage before, which are manned during this one."""
    wanted: frozenset[Territory]
    """The region and the guards."""


class Holder(Bot):
    """Follows `plan`. After its end, or on a map without its names, it picks continents itself."""

    plan: ClassVar[Sequence[Sequence[str]]] = ()
    """For each stage, the continents and territories that it adds."""
    far_side: ClassVar[bool] = True
    """Whether to hold a choke point from the territory beyond it, where there is only one."""
    garrison: ClassVar[int] = 4
    patience: ClassVar[float] = 0.5
    """A stack sets out once it has this share of the armies that stand in the next stage."""

    def __init__(self) -> None:
        self.stages: list[Stage] = []
        self.road: tuple[int, Sequence[Territory]] = (-1, ())

    # The plan

    def stage(self, view: View) -> tuple[Stage, list[Territory]]:
        """The first stage that is not done, and what it still lacks."""
        me, number = view.me, 0
        while True:
            if number == len(self.stages):
                self.stages.append(self.next_stage(view))
            stage = self.stages[number]
            if missing := [t for t in stage.new if t.owner != me]:
                return stage, missing
            number += 1

    def next_stage(self, view: View) -> Stage:
        held = self.stages[-1].region if self.stages else frozenset()
        try:
            names = self.plan[len(self.stages)]
            new = [view.territories[number] for name in names for number in view.map.region(name)]
        except (IndexError, InputError):
            new = list(self.next_continent(view, held))
        region = held.union(new)
        guards = frozenset([*view.choke_points(held), *self.stages[-1].posts] if held else ())
        return Stage(region, tuple(new), self.posts(view, region), guards, region | guards)

    def next_continent(self, view: View, held: frozenset[Territory]) -> Continent:
        """The neighbour that pays best for its size and for the choke points that it leaves."""
        near = {t.continent for t in view.far_side(held)} or view.continents
        return max(near, key=lambda c: self.appeal(view, c, held))

    def appeal(self, view: View, continent: Continent, held: frozenset[Territory]) -> float:
        chokes = len(view.choke_points(held.union(continent)))
        return (continent.bonus + 1) / (len(continent) + 2 * chokes)

    def posts(self, view: View, region: frozenset[Territory]) -> tuple[Territory, ...]:
        posts = set()
        for choke in view.choke_points(region):
            beyond = [t for t in choke.neighbours if t not in region]
            posts.add(beyond[0] if self.far_side and len(beyond) == 1 else choke)
        return tuple(sorted(posts))

    def way_back(self, view: View, missing: Iterable[Territory]) -> Sequence[Territory]:
        """The main stack's way to a stage that it does not border, worked out once a turn."""
        if self.road[0] != view.turn:
            self.road = view.turn, view.path(main_stack(view), missing) or ()
        return self.road[1]

    def keep(self, stage: Stage, source: Territory) -> int:
        """The armies that must stay on `source`: a garrison, if it faces land outside the plan."""
        if source in stage.guards:
            for enemy in source.enemies:
                if enemy not in stage.wanted:
                    return self.garrison
        return 1

    # The decisions

    def claim(self, view: View) -> Territory:
        if not self.stages:
            self.stage(view)
        home = self.stages[0]
        for territory in (*home.new, *view.far_side(home.new)):
            if not territory.armies:
                return territory
        return super().claim(view)

    def place(self, view: View) -> Place | Territory:
        stage, missing = self.stage(view)
        me = view.me
        for guard in stage.guards:
            if guard.owner == me and (short := self.keep(stage, guard) - guard.armies) > 0:
                return Place(guard, min(short, view.reserve))
        lost = [t for t in stage.guards if t.owner != me]
        for targets in (lost, missing):
            bases = [t for target in targets for t in target.neighbours if t.owner == me]
            if bases:
                return max(bases, key=armies)
        return main_stack(view)

    def attack(self, view: View) -> Attack | Pair | None:
        stage, missing = self.stage(view)
        guards, wanted = stage.guards, stage.wanted
        needed = self.patience * sum(map(armies, missing)) if guards and view.conquered else 0
        best, most, stop = None, 0.0, 1
        for source, target in view.attacks:
            if target in wanted and source.armies > target.armies:
                keep = self.keep(stage, source)
                force = source.armies - keep + 1
                post = target in guards
                if force > 1 and (post or force > needed):
                    chance = view.odds(source, target, force)
                    # Dead ends go first, so that the stack is not left behind in one.
                    merit = 20 + chance + 9 * post - min(len(target.enemies), 9) * self.tidy
                    if chance >= self.least and merit > most:
                        best, most, stop = (source, target), merit, keep
        if best:
            return best if stop == 1 else Attack(*best, stop_at=stop)
        return self.stray(view, missing)

    least = 0.6
    tidy = 0.1

    def stray(self, view: View, missing: list[Territory]) -> Attack | Pair | None:
        """An attack outside the plan: on the way back to it, for a card, or to end the game."""
        me = view.me
        if not [t for target in missing for t in target.neighbours if t.owner == me]:
            road = self.way_back(view, missing)
            for source, target in view.attacks:
                if target in road and view.odds(source, target) >= self.least:
                    return source, target
        return super().attack(view) if outnumbers(view, 2) else card_raid(view)

    def occupy(self, view: View) -> int:
        assert view.battle
        source, target = view.battle
        choices = view.choices
        if not source.enemies:
            return choices[-1]
        try_stage = self.stage(view)[0]
        wanted = try_stage.wanted
        onward = [t for t in target.enemies if t in wanted]
        more_behind = [t for t in source.enemies if t in wanted]
        if onward or (source not in wanted and target.enemies):
            return max(choices[0], choices[-1] + 1 - self.keep(try_stage, source))
        if target in try_stage.guards:
            return (
                max(choices[0], min(choices[-1], self.garrison))
                if more_behind
                else max(choices[0], choices[-1] + 1 - self.keep(try_stage, source))
            )
        return choices[0]

    def fortify(self, view: View) -> Fortify | Pair | None:
        return regroup(view, view.fronts)
