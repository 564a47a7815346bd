"""A rival's best attack on a placement, for each number of armies that its cards may bring."""

from contextlib import suppress
from typing import NamedTuple

from warroom.plan.attack.planner import best_plan
from warroom.plan.attack.problem import UnreachableError
from warroom.plan.attack.result import Plan
from warroom.plan.attack.search import SECOND, SMALL_ARMIES, SMALL_CELLS
from warroom.plan.guard.siege import Placement, Siege

_OVERHEAD = 0.001


class RivalHand(NamedTuple):
    """What a rival's cards may come to, and how the rival then attacks."""

    chance: float
    reinforcements: int
    """The armies to place, with those of any sets."""
    plan: Plan | None
    """None if so few armies can reach nothing."""

    @property
    def win(self) -> float:
        """The chance that the plan succeeds."""
        return self.plan.win if self.plan else 0.0


def land_of(plan: Plan | None) -> frozenset[int]:
    """The territories that a plan may attack, or attack from."""
    if plan is None or (found := plan._found) is None:
        return frozenset()
    cells = found.policy.field.problem.territories
    return frozenset(cells[c] for s, row in enumerate(found.ways) for t in row for c in (s, t))


class Reply(NamedTuple):
    hands: tuple[RivalHand, ...]

    @property
    def win(self) -> float:
        return min(sum([hand.chance * hand.win for hand in self.hands]), 1.0)

    @property
    def optimal(self) -> bool:
        return all(hand.plan is None or hand.plan.optimal for hand in self.hands)

    @property
    def interval(self) -> tuple[float, float] | None:
        """The mean of the hands' 95% intervals, which errs on the wide side."""
        low, high = self.win, self.win
        for chance, _, plan in self.hands:
            if plan and plan.low is not None and plan.high is not None:
                low += chance * (plan.low - plan.win)
                high += chance * (plan.high - plan.win)
        return (max(low, 0.0), min(high, 1.0)) if low < high else None


class Attacker:
    """Has the planner attack placements. `spent` is its work so far, in units of effort."""

    def __init__(self, siege: Siege) -> None:
        self.siege = siege
        self.spent = 0.0
        self.known: dict[tuple[int, int, Placement], dict[float, Plan]] = {}
        self.small = {
            rival
            for rival, problem in siege.problems.items()
            if len(problem.armies) <= SMALL_CELLS
            and sum(problem.armies) + siege.armies <= 2 * SMALL_ARMIES
        }

    def reply(self, rival: int, placed: Placement, effort: float) -> Reply:
        """The hands share the effort, unless the position is small enough to solve."""
        hauls, hands = self.siege.hauls[rival], []
        for chance, armies in hauls:
            share = 1.0 if rival in self.small else (chance + 1 / len(hauls)) / 2
            plan = None
            with suppress(UnreachableError):
                plan = self._plan(rival, armies, placed, effort * share)
            hands.append(RivalHand(chance, armies, plan))
        return Reply(tuple(hands))

    def _plan(self, rival: int, armies: int, placed: Placement, effort: float) -> Plan:
        siege, problem = self.siege, self.siege.problems[rival]
        met = zip(siege.spots, placed, strict=True)
        key = tuple(n for t, n in met if t in problem.territories) if problem.whole else placed
        known = self.known.setdefault((rival, armies, key), {})
        plan = next((p for e, p in known.items() if p.optimal or e >= effort), None)
        if plan is None:
            plan = known[effort] = best_plan(
                siege.after(placed),
                rival,
                siege.kept,
                any_one=siege.any_one,
                place=armies,
                effort=effort,
            )
            found = plan._found
            self.spent += _OVERHEAD + (found.work / SECOND if found and found.optimal else effort)
        return plan
