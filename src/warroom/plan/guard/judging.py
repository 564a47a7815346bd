"""Judges the most promising placements by the planner's best attack on each."""

from collections.abc import Iterable
from math import comb, exp
from typing import NamedTuple

from warroom.plan.attack._exact import Exact
from warroom.plan.attack.planner import best_plan
from warroom.plan.attack.result import Plan
from warroom.plan.attack.search import SECOND, SMALL_ARMIES, SMALL_CELLS, splits
from warroom.plan.guard.placing import Placer
from warroom.plan.guard.threats import Placement

_MICROSECONDS = 1_000_000
_MOST_LISTED = 5_000
_OVERHEAD = 0.001
_ROUGH = 0.03
_CLOSE = 0.08
_TIE = 1e-12


class BestReplies(NamedTuple):
    placed: Placement
    plans: dict[int, Plan]
    """Each rival's best plan against the placement, by seat."""

    @property
    def rival(self) -> int:
        return max(self.plans, key=lambda rival: self.plans[rival].win)

    @property
    def plan(self) -> Plan:
        return self.plans[self.rival]


class PlacementJudge:
    """Has the planner attack placements. `spent` is its work so far, in units of effort."""

    def __init__(self, placer: Placer, effort: float) -> None:
        self.placer, self.effort = placer, effort
        self.spent = 0.0
        self.plans: dict[tuple[int, Placement], dict[float, Plan]] = {}
        self.small = {
            rival
            for rival, problem in placer.rivals.items()
            if len(problem.armies) <= SMALL_CELLS
            and sum(problem.armies) + placer.armies <= 2 * SMALL_ARMIES
        }

    def solve(self) -> tuple[BestReplies, bool]:
        """The best placement found, and whether it is proven to be the best."""
        placer, effort = self.placer, self.effort
        first = self._judged(placer.best(0.3 * effort * _MICROSECONDS))
        solved = first.plan.optimal
        small = len(self.small) == len(placer.rivals)
        allowed = self.spent + effort * ((4 if small else 1) if solved else 0.5)
        count = comb(placer.armies + len(placer.spots) - 1, placer.armies)
        if count == 1:
            return first, all(plan.optimal for plan in first.plans.values())
        if solved:
            if placer.whole and count <= _MOST_LISTED * effort:
                best, proven = self._tried(
                    first, splits(placer.armies, len(placer.spots)), effort, allowed
                )
                proven &= placer.model.scale == 1
                return best, proven and all(plan.optimal for plan in best.plans.values())
            return self._climbed(first, effort, allowed), False
        # Rough plans are compared only with rough ones, and the winner is then judged in full.
        rough = effort * _ROUGH
        plans = {rival: self._plan(rival, first.placed, rough) for rival in placer.rivals}
        best = self._climbed(BestReplies(first.placed, plans), rough, allowed)
        return min(first, self._judged(best.placed), key=lambda v: v.plan.win), False

    def _plan(self, rival: int, placed: Placement, effort: float) -> Plan:
        placer, problem = self.placer, self.placer.rivals[rival]
        met = zip(placer.spots, placed, strict=True)
        key = tuple(n for t, n in met if t in problem.territories) if problem.whole else placed
        known = self.plans.setdefault((rival, key), {})
        plan = next((p for e, p in known.items() if p.optimal or e == effort), None)
        if plan is None:
            plan = known[effort] = best_plan(
                placer.after(placed),
                rival,
                placer.kept,
                any_one=True,
                place=problem.place,
                effort=effort,
            )
            policy = plan._found and plan._found.policy
            if plan.optimal and isinstance(policy, Exact):
                effort = policy.work / SECOND
            self.spent += _OVERHEAD + effort
        return plan

    def _in_order(self, placed: Placement) -> list[int]:
        dangers = self.placer.learn(placed)
        return sorted(dangers, key=lambda rival: -dangers[rival])

    def _judged(self, placed: Placement) -> BestReplies:
        """The strongest rival gets the full effort, and the others as much as they merit."""
        first, *others = self._in_order(placed)
        verdict = BestReplies(placed, {first: self._plan(first, placed, self.effort)})
        for rival in others:
            top = verdict.plan.win
            plan = self._plan(rival, placed, self.effort * (1 if rival in self.small else _ROUGH))
            if not plan.optimal and plan.win > top - min(_CLOSE, top / 2) and top < 0.9999:
                plan = self._plan(rival, placed, self.effort * 0.3)
            if not plan.optimal and plan.win > top + 1e-4:
                plan = self._plan(rival, placed, self.effort)
            verdict.plans[rival] = plan
        return verdict

    def _climbed(self, best: BestReplies, effort: float, allowed: float) -> BestReplies:
        while self.spent < allowed:
            before = best
            best, _ = self._tried(best, self.placer.moves(best.placed), effort, allowed)
            if best is before:
                break
        return best

    def _tried(
        self, best: BestReplies, placements: Iterable[Placement], effort: float, allowed: float
    ) -> tuple[BestReplies, bool]:
        """The best of `placements`, and whether each of the others is sure to be no better."""
        placer, sure, hopeful = self.placer, True, []
        limit = placer.model.work + (allowed - self.spent) * _MICROSECONDS / 2
        for placed in placements:
            if placer.model.work > limit:
                sure = False
                break
            if not self._ruled_out(placed, best):
                hopeful.append(placed)
        for placed in sorted(hopeful, key=placer.worst):
            if placed == best.placed or self._ruled_out(placed, best):
                continue
            if self.spent >= allowed:
                return best, False
            work, verdict = placer.model.work, BestReplies(placed, {})
            for rival in self._in_order(placed):
                plan = verdict.plans[rival] = self._plan(rival, placed, effort)
                if not _clearly_less(plan, best.plan):
                    sure &= plan.low is None and best.plan.low is None
                    break
            else:
                best = verdict
            self.spent += (placer.model.work - work) / _MICROSECONDS
        return best, sure

    def _ruled_out(self, placed: Placement, best: BestReplies) -> bool:
        """Whether a plain threat does as well against it as any plan does against the best."""
        enough = best.plan.win - _TIE
        return any(1 / (1 + exp(-danger)) >= enough for danger in self.placer.dangers(placed))


def _clearly_less(plan: Plan, other: Plan) -> bool:
    most = plan.win if plan.high is None else plan.high
    return most < other.win - _TIE and (other.low is None or plan.win < other.low)
