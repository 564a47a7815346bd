"""The play of the bots that take a region, hold its choke points, and grow stage by stage."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import ClassVar, NamedTuple

from warroom.bots.base import Bot
from warroom.bots.tactics import (
    Pair,
    armies,
    bogged_down,
    card_raid,
    has_more_to_attack,
    in_any_order,
    main_stack,
    own_side,
    regroup,
    time_to_finish,
)
from warroom.errors import InputError
from warroom.game.moves import Attack, Fortify, Place
from warroom.game.pieces import Continent, Territory
from warroom.game.view import View
from warroom.maps.map import Map

GARRISON = 3
LEAST_ODDS = 0.6
BUILD_UP = 0.5
"""A stack sets out on the next stage once it has this share of the armies in its way."""
WINNING = 1.5
"""With this many times the armies of all its rivals, it attacks outside the plan too."""


class Objective(NamedTuple):
    """What one stage of a plan is to take and hold."""

    region: frozenset[Territory]
    """All that is to be held when the stage is done."""
    new: Sequence[Territory]
    """The part that this stage adds."""
    guards: frozenset[Territory]
    """The choke points of the stage before and their far sides, which are manned first."""
    posts: frozenset[Territory]
    """Where a passing stack leaves a garrison: the guards, and the choke points to come."""
    wanted: frozenset[Territory]
    """The region and the guards."""

    def needs(self, view: View) -> float:
        """The armies to build up before setting out."""
        side = own_side(view)
        return BUILD_UP * sum([t.armies for t in self.new if t.owner not in side])


class Holder(Bot):
    """Follows `plan`. After its end, or on a map without its names, it picks continents itself."""

    plan: ClassVar[Sequence[Sequence[str]]] = ()
    """For each stage, the continents and territories that it adds."""
    far_side: ClassVar[bool] = True
    """Whether to hold a choke point from the territory beyond it, where there is only one."""

    stages: Sequence[Objective] = ()
    doorstep: frozenset[Territory] = frozenset()
    """The first stage and what borders it."""
    steps: Sequence[int] = ()
    """From each territory to the first stage."""

    # The plan

    def stage(self, view: View) -> Objective:
        """The first stage that is not done, so that a loss at home is made good first."""
        side = own_side(view)
        for stage in self.stages:
            for territory in stage.new:
                if territory.owner not in side:
                    return stage
        while True:
            stage = self.next_stage(view)
            self.stages = [*self.stages, stage]
            if any(territory.owner not in side for territory in stage.new):
                return stage

    def next_stage(self, view: View) -> Objective:
        held = self.stages[-1].region if self.stages else frozenset()
        try:
            names = self.plan[len(self.stages)]
            new = [view.territories[number] for name in names for number in view.map.region(name)]
        except (IndexError, InputError):
            new = list(self.next_continent(view, held))
        if not held:
            self.doorstep = frozenset([*new, *view.far_side(new)])
            self.steps = _steps_to(view.map, tuple([t.number for t in new]))
        guards = view.choke_points(held)
        if self.far_side:
            beyond = [[t for t in choke.neighbours if t not in held] for choke in guards]
            guards += [others[0] for others in beyond if len(others) == 1]
        region = held.union(new)
        posts = frozenset(guards + view.choke_points(region) if held else ())
        return Objective(region, new, frozenset(guards), posts, region.union(guards))

    def next_continent(self, view: View, held: frozenset[Territory]) -> Continent:
        """The neighbour that pays best for its size and for the choke points that it leaves."""

        def appeal(continent: Continent) -> float:
            chokes = view.choke_points(held.union(continent))
            return (continent.bonus + 1) / (len(continent) + 2 * len(chokes))

        near = {t.continent for own in held for t in own.neighbours if t not in held}
        return max(near or [c for c in view.continents if not held.issuperset(c)], key=appeal)

    # The decisions

    def claim(self, view: View) -> Territory:
        home = self.stage(view).new
        free = [t for t in home if not t.armies] or [t for t in view.far_side(home) if not t.armies]
        return view.random.choice(free) if free else super().claim(view)

    def place(self, view: View) -> Place | Territory:
        if bogged_down(view):
            return super().place(view)
        stage, me = self.stage(view), view.me
        for guard in stage.guards:
            if guard.armies < GARRISON and guard.owner == me and guard.enemies:
                return Place(guard, min(GARRISON - guard.armies, view.reserve))
        bases = _bases(view, stage.guards) or _bases(view, stage.new)
        return max(in_any_order(view, bases), key=armies) if bases else main_stack(view)

    def attack(self, view: View) -> Attack | Pair | None:
        if bogged_down(view):
            return super().attack(view)
        _, _, guards, posts, wanted = stage = self.stage(view)
        # The attack that earns a card need not wait.
        needed = stage.needs(view) if guards and view.conquered else 0
        best, most, stop_at = None, 0.0, 1
        for source, target in view.attacks:
            if target in wanted and source.armies > target.armies:
                keep = GARRISON if source in posts and len(source.enemies) > 1 else 1
                force, urgent = source.armies - keep + 1, target in guards
                if force > 1 and (urgent or force > needed):
                    chance = view.odds(source, target, force)
                    if chance >= LEAST_ODDS and chance + urgent > most:
                        best, most, stop_at = (source, target), chance + urgent, keep
        if best is None:
            return self.stray(view, stage)
        return best if stop_at == 1 else Attack(*best, stop_at)

    def stray(self, view: View, stage: Objective) -> Attack | Pair | None:
        """An attack outside the plan: on the way home, to end the game, or for a card."""
        if not stage.guards and self.doorstep.isdisjoint(view.mine):
            steps, best, nearest = self.steps, None, len(self.steps)
            for source, target in view.attacks:
                away = steps[target.number]
                closer = away < nearest and away < steps[source.number]
                if closer and view.odds(source, target) >= LEAST_ODDS:
                    best, nearest = (source, target), away
            if best:
                return best
        return super().attack(view) if time_to_finish(view, WINNING) else card_raid(view)

    def occupy(self, view: View) -> int:
        if bogged_down(view) or has_more_to_attack(view):
            return super().occupy(view)
        assert view.battle
        (source, target), choices = view.battle, view.choices
        behind, ahead = source.enemies, target.enemies
        if not behind or not ahead:
            return choices[0 if behind else -1]
        _, _, guards, posts, wanted = stage = self.stage(view)
        spare = choices[-1] + 1 - (GARRISON if source in posts else 1)
        if source in guards and target not in guards and spare < stage.needs(view):
            return choices[0]  # too early to leave the post
        if wanted.isdisjoint(ahead):
            if not wanted.isdisjoint(behind):  # the work goes on from where it was
                spare = min(spare, GARRISON if target in posts else 0)
            elif source in wanted and target not in wanted and not time_to_finish(view, WINNING):
                spare = 0  # only a raid
        return max(choices[0], spare)

    def fortify(self, view: View) -> Fortify | None:
        return regroup(view, view.fronts)


def _bases(view: View, targets: Iterable[Territory]) -> list[Territory]:
    """Your territories next to those of `targets` that are an enemy's."""
    me, side = view.me, own_side(view)
    goals = [goal for goal in targets if goal.owner not in side]
    return [t for goal in goals for t in goal.neighbours if t.owner == me]


@lru_cache(maxsize=16)
def _steps_to(board: Map, goals: tuple[int, ...]) -> Sequence[int]:
    """For each territory, the fewest borders to cross to a goal. The map's size if none leads."""
    size = len(board.borders)
    steps = [size] * size
    ring = set(goals)
    for count in range(size):
        if not ring:
            break
        for number in ring:
            steps[number] = count
        ring = {n for n in range(size) if steps[n] == size and ring.intersection(board.borders[n])}
    return steps
