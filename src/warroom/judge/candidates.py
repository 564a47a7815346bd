"""The turns that are worth pricing: the search's, marshal's own, the planner's, and guards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import takewhile

from warroom.bots.base import as_move
from warroom.bots.marshal.bot import Marshal
from warroom.game import pilot
from warroom.game.game import Game
from warroom.game.moves import Attack, Fortify, Place
from warroom.game.pieces import Territory
from warroom.game.view import View
from warroom.judge import prospects
from warroom.judge.following import Follower
from warroom.judge.look_ahead import LookAhead
from warroom.judge.teams import has_won
from warroom.judge.turn_plans import (
    AS_MARSHAL,
    Conquer,
    MoveIn,
    Order,
    PlayOn,
    TurnPlan,
    attacks_in,
    plan_of,
)
from warroom.plan.attack.result import Plan
from warroom.search.hunts import planned
from warroom.search.turns import STAY, CandidateTurn

_WIDEST = 4.0
_PLANNER_EFFORT = 5
_SEARCH_WORK, _TURN_WORK, _PLANNER_WORK, _PROBE_WORK = 150, 150, 400, 30
_FIRST_SEED = 2**33
_PROBES, _MOST_PROBES = 3, 24
"""A plan is finished for the middle one of its first successes, if it has any."""
_MOST_FORTIFYING = 4
_MOST_POSTS = 3
_STACKS_SHIFTED, _SHIFTS_EACH = 3, 3
_SAFE_BATTLE, _CHEAP_CARD = 0.98, 0.75
_SMALL_STACK, _FULL_DICE, _KEPT_PART = 7, 3, 4
"""A doubtful attack by a larger stack stops at a quarter of it, and keeps at least three."""


class CandidateFinder:
    """Finds plans for the viewer of a look-ahead, whose turn it must be."""

    def __init__(self, ahead: LookAhead, effort: float) -> None:
        self._ahead, self._view = ahead, ahead.view
        self._effort, self._width = effort, min(2 * effort**0.5, _WIDEST)
        self._search = prospects.search_for(self._view, self._width, ahead.habits)
        self._marshal = Marshal()
        self._marshal._habits = ahead.habits
        self._best_route: tuple[float, TurnPlan] = (-1.0, ())

    def attacking(self) -> list[TurnPlan]:
        """For each way to trade or move in, the best routes and the best way to stand still."""
        if self._view.phase == "defend":
            return [AS_MARSHAL]
        plans: list[TurnPlan] = []
        for opening, start in prospects.openings(self._view, 2):
            first = len(plans)
            plans += [(*opening, *route) for route in self._routes(start)]
            value = 0.0 if start.phase in ("fortify", "over") else self._search.best[0].value
            if value >= max(self._best_route[0], 0):
                self._best_route = value, plans[first]
        return self._finished(plans, None)

    def guarding(self, posts: Sequence[Territory]) -> list[TurnPlan]:
        """For each post, all that can be brought there, with and without a raid for a card."""
        found: list[TurnPlan] = []
        for opening, start in prospects.openings(self._view, 1):
            for post in posts[:_MOST_POSTS] if start.phase != "defend" else ():
                placed: TurnPlan = (*opening, Place(post.name)) if start.reserve else opening
                plans = [placed, *[(*placed, raid) for raid in _raids(start, post)]]
                found += self._finished(plans, post.name)
        return found

    def varying(self) -> list[TurnPlan]:
        """The best route that `attacking` found: cut short, and with its armies left elsewhere."""
        value, orders = self._best_route
        if value < 0:
            return []
        ends = [place + 1 for place, order in enumerate(orders) if isinstance(order, Conquer)]
        cuts = dict.fromkeys([*ends[-2:], *ends[:1], *ends[(len(ends) - 1) // 2 :][:1]])
        plans = [orders[: ends[0] - 1]] if ends else []
        for cut in cuts:
            last = orders[cut - 1]
            assert isinstance(last, Conquer)
            for move_in in (MoveIn(), MoveIn(_fewest(self._view))):
                plans.append((*orders[: cut - 1], Conquer(last.attack, move_in)))
        return [*self._finished(plans, None), *self._fortified_otherwise(orders)]

    def _fortified_otherwise(self, orders: TurnPlan) -> list[TurnPlan]:
        probes = self._probes(orders)
        if not probes or probes[0].captured or not probes[0].follower.in_turn:
            return []
        return [orders, *[(*orders, move) for move in _shifts(probes[0].follower.view)]]

    def _routes(self, start: View) -> Iterator[TurnPlan]:
        if start.phase in ("fortify", "over"):
            yield ()
            return
        self._ahead.count(_SEARCH_WORK * max(self._width, 1))
        search = prospects.searched(self._search, pilot.sampled_state(start), self._width)
        turns = [turn for turn in [*search.best, search.hunt] if turn.value >= 0]
        yield from [_route_of(turn, start) for turn in turns]
        if not start.reserve:
            yield ()
        plan = None
        if search.hunt.steps:
            self._ahead.count(_PLANNER_WORK * (1 + self._effort))
            plan = planned(start, search.hunt, 1 + _PLANNER_EFFORT * self._effort)
        for seed in range(_FIRST_SEED, _FIRST_SEED + 1 + round(2 * min(self._effort, 2))):
            yield self._as_marshal_plays(start.sample(seed))
        if plan:
            yield from self._as_planned(start, plan)

    def _as_marshal_plays(self, game: Game) -> TurnPlan:
        """Up to its first elimination: what follows that hangs on the cards captured."""
        turn = game.turns
        self._ahead.count(_TURN_WORK)
        self._marshal._start_afresh()
        game.run(self._marshal, turns=1, until=lambda event: event.eliminated is not None)
        return _route_in(game, turn)

    def _as_planned(self, start: View, plan: Plan) -> Iterator[TurnPlan]:
        """The planner's way changes with the dice, so several of its successes are taken."""
        found = 0
        for seed in range(_FIRST_SEED, _FIRST_SEED + _MOST_PROBES):
            self._ahead.count(2 * _PROBE_WORK)
            game = start.sample(seed)
            view, follower = game.view(start.me), Follower(game)
            while follower.in_turn and (move := plan.next_move(view)):
                game.play(move)
                follower.follow(())
            if has_won(game, start) or len(view.rivals) < len(start.rivals):
                yield _route_in(game, start.turn)
                if (found := found + 1) == _PROBES:
                    return

    def _finished(self, plans: Sequence[TurnPlan], post: str | None) -> list[TurnPlan]:
        finished = (self._finish(plan, post) for plan in dict.fromkeys(plans))
        return [plan for plan in dict.fromkeys(finished) if plan is not None]

    def _finish(self, plan: TurnPlan, post: str | None) -> TurnPlan | None:
        """The plan with when to stop, and how to fortify. None if it never succeeds."""
        probes = self._probes(plan)
        if not probes:
            return None
        probe = sorted(probes, key=lambda probe: probe.armies)[len(probes) // 2]
        orders = [*takewhile(lambda pair: pair[0] <= probe.last, enumerate(plan))]
        kept = _with_limits([order for _, order in orders], probe)
        if probe.captured:
            return (*kept, PlayOn())
        held = {t.name: t.armies for t in probe.follower.view.mine}
        fortifying = [*self._fortifying(probe.follower, post)]
        if direct := self._without_return(kept, fortifying, held):
            return self._finish(direct, post)
        return (*kept, *fortifying)

    def _without_return(
        self, orders: Sequence[Order], fortifying: Sequence[Fortify], held: Mapping[str, int]
    ) -> TurnPlan | None:
        """The orders with a smaller move-in, if armies would move in only to be fortified back.

        That would waste the fortifying move. `held` has the armies as they stand after the attacks.
        """
        view = self._view
        returning = {(move.target, move.source): move.armies for move in fortifying}
        for place, order in enumerate(orders):
            if isinstance(order, Conquer):
                way, fewest = (str(order.attack.source), str(order.attack.target)), _fewest(view)
            elif isinstance(order, MoveIn) and view.battle and view.phase == "occupy":
                way, fewest = (view.battle[0].name, view.battle[1].name), view.choices[0]
            else:
                continue
            there, later = held.get(way[1], 0), attacks_in(tuple(orders[place + 1 :]))
            if way not in returning or any(other.attack.source == way[1] for other in later):
                continue
            move_in = MoveIn(max(there - (returning[way] or there), fewest))
            smaller = replace(order, move_in=move_in) if isinstance(order, Conquer) else move_in
            if there > fewest and smaller != order:
                return (*orders[:place], smaller, *orders[place + 1 :])
        return None

    def _probes(self, plan: TurnPlan) -> list["_Probe"]:
        probes = []
        for seed in range(_FIRST_SEED, _FIRST_SEED + _MOST_PROBES):
            self._ahead.count(_PROBE_WORK)
            if (probe := _Probe(self._view.sample(seed), plan)).succeeded:
                probes.append(probe)
            if len(probes) == (_PROBES if attacks_in(plan) else 1):
                break
        return probes

    def _fortifying(self, follower: Follower, post: str | None) -> Iterator[Fortify]:
        view = follower.view
        for _ in range(_MOST_FORTIFYING):
            if not follower.in_turn or view.phase not in ("attack", "fortify"):
                return
            self._marshal._start_afresh()
            answer = _toward(view, view[post]) if post else self._marshal.fortify(view)
            move = as_move("fortify", answer) if answer else None
            if not isinstance(move, Fortify):
                return
            source, target = view[move.source], view[move.target]
            armies = move.armies if move.armies and move.armies < source.movable else None
            yield (order := Fortify(source.name, target.name, armies))
            follower.follow((order,))


class _Probe:
    """One throw of a plan's attacks, as far as the win or as cards that must be traded at once."""

    def __init__(self, game: Game, plan: TurnPlan) -> None:
        self.follower = Follower(game)
        view = self.follower.view
        rivals = len(view.rivals)
        self.battles: dict[int, tuple[int, float]] = {}
        """By the place of an order, the armies that attacked and their chance."""
        self.last, self.captured = -1, False
        for self.last, order in enumerate(plan):
            if isinstance(order, Conquer):
                source, target = view[order.attack.source], view[order.attack.target]
                self.battles[self.last] = source.armies, view.odds(source, target)
            self.follower.follow((order,))
            self.captured = isinstance(order, Conquer) and view.phase == "reinforce"
            if self.captured or not self.follower.in_turn:
                break
        self.all_in = has_won(game, view) or len(view.rivals) < rivals
        targets = [view[order.attack.target] for order in attacks_in(plan[: self.last + 1])]
        self.succeeded = all(target.owner == view.me for target in targets)
        self.armies = view.players[view.me].armies


def _with_limits(orders: list[Order], probe: _Probe) -> list[Order]:
    """A kill goes on to the last army, and is given up at its first failure. Others stop sooner."""
    for place, (armies, chance) in probe.battles.items():
        order = orders[place]
        assert isinstance(order, Conquer)
        attack = Attack(order.attack.source, order.attack.target)
        later = [other.attack.target for other in attacks_in(tuple(orders[place + 1 :]))]
        if probe.all_in and attack.target not in later:
            order = replace(order, if_held="stop attacking")
        rules = probe.follower.view.rules
        rolled = not rules.game.slider and rules.blitz != "balanced"
        if rolled and not probe.all_in and armies >= _SMALL_STACK and chance < _SAFE_BATTLE:
            attack = replace(attack, stop_at=max(_FULL_DICE, armies // _KEPT_PART))
        orders[place] = replace(order, attack=attack)
    if probe.captured and isinstance(last := orders[-1], Conquer):
        orders[-1] = replace(last, if_taken="play on", if_held="stop attacking")
    return orders


def _fewest(view: View) -> int:
    """The armies that must move in after an attack with all its dice."""
    return _FULL_DICE if view.rules.game.conquest == "dice" else 1


def _route_of(turn: CandidateTurn, view: View) -> TurnPlan:
    names = view.map.territories
    orders: list[Order] = [Place(names[t], armies) for t, armies in turn.placement().items()]
    fewest = MoveIn(_fewest(view))
    for source, target, leave, _ in turn.conquests():
        move_in = fewest if leave == STAY else MoveIn(leave=leave)
        orders.append(Conquer(Attack(names[source], names[target]), move_in))
    return tuple(orders)


def _route_in(game: Game, turn: int) -> TurnPlan:
    """The placing and the attacks of a sampled game's turn, each attack fought to its end."""
    seat = game.at(0).mover
    made = [(n, event) for n, event in enumerate(game.history) if event.turn == turn]
    plan = plan_of([event for _, event in made], (game.at(n).view(seat) for n, _ in made))
    orders: list[Order] = []
    for order in plan:
        if isinstance(order, Conquer):
            orders.append(replace(order, attack=Attack(order.attack.source, order.attack.target)))
        elif not isinstance(order, Fortify):
            orders.append(order)
    return tuple(orders)


def _raids(view: View, post: Territory) -> Iterator[Conquer]:
    """The cheapest sure conquest that earns a card, with the stack staying and with it moving."""
    if view.conquered or view.rules.game.cards == "none" or view.phase == "fortify":
        return
    raids, taken = [], view.position().taken if view.rules.game.trench else ()
    for source in [t for t in view.fronts if t.number not in taken]:
        armies = source.armies + (view.reserve if source == post else 0)
        for target in source.enemies:
            if armies > 1 and view.odds(source, target, armies) > _CHEAP_CARD:
                cost = view.losses(source, target, armies) + _FULL_DICE * (source == post)
                raids.append((cost - view.odds(source, target, armies), source, target))
    if raids:
        _, source, target = min(raids)
        yield Conquer(Attack(source.name, target.name), MoveIn(_fewest(view)))
        if source != post and view.rules.game.fortify == "connected":
            yield Conquer(Attack(source.name, target.name))


def _toward(view: View, post: Territory) -> Fortify | None:
    """The largest stack that can reach the post. A capital keeps its guard."""
    able = [t for t in view.mine if t.movable and t not in view.capitals and post in view.reach(t)]
    return Fortify(max(able, key=lambda t: t.movable), post) if able else None


def _shifts(view: View) -> Iterator[Fortify]:
    """Each of the largest stacks to the strongest front in its reach, and to the most pressed."""
    if view.phase not in ("attack", "fortify") or view.rules.game.fortify == "none":
        return
    stacks = sorted((t for t in view.mine if t.movable > 1), key=lambda t: -t.movable)
    for source in stacks[:_STACKS_SHIFTED]:
        reach = view.reach(source)
        fronts = sorted([t for t in reach if t.enemies] or reach, key=lambda t: -t.armies)
        pressed = sorted(fronts[1:], key=lambda t: t.armies - t.pressure)
        for target in [*fronts[:1], *pressed][:_SHIFTS_EACH]:
            yield Fortify(source.name, target.name)
