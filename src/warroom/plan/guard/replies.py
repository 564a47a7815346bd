"""A rival's best attack on a placement, for each number of armies that its cards may bring."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import NamedTuple

from warroom.game.position import Position
from warroom.game.scoring import Counts
from warroom.plan.attack.attempts import Attempt
from warroom.plan.attack.card_states import card_state_of, most_gained
from warroom.plan.attack.planner import best_plan
from warroom.plan.attack.problem import UnreachableError
from warroom.plan.attack.result import Plan
from warroom.plan.attack.search import SECOND, SMALL_ARMIES, SMALL_CELLS, BestPlay
from warroom.plan.guard.hands import RivalIncome, dealt
from warroom.plan.guard.standoff import Placement, Standoff

_OVERHEAD = 0.001
_MOST_SOLVING = 6
_LEAST_FOR_A_HUNT = 0.01  # with less, the planner does not look for one
_SLOW = 2.5  # cards and long battles make a plan take more than its effort
_LONG_BATTLE = 100
_TIE = 1e-13

Better = Callable[[int, int, Placement, float], BestPlay | None]
Question = tuple[int, int | Counts, Placement]
"""A rival, its armies to place or its hand, and the placement that it attacks."""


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


class RivalAttack(NamedTuple):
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


def _unproven(plan: Plan) -> Plan:
    return replace(plan, _attempt=plan._attempt.unproven())


class Attacker:
    """Has the planner attack placements. `spent` is its work so far, in units of effort."""

    def __init__(self, standoff: Standoff) -> None:
        self.standoff = standoff
        self.spent = 0.0
        self.known: dict[Question, dict[float, Plan]] = {}
        self.small = {
            rival
            for rival, problem in standoff.problems.items()
            if len(problem.armies) <= SMALL_CELLS
            and sum(problem.armies) + problem.place + standoff.most_added <= 3 * SMALL_ARMIES
        }

    def reply(self, rival: int, placed: Placement, effort: float, better: Better) -> RivalAttack:
        """The hands share the effort, unless the position is small enough to solve.

        `better` may know of a play that the planner has missed, or of an exact one as good.
        """
        hands: list[RivalHand] = []
        for rival_income in (rival_incomes := self.standoff.rival_incomes[rival]):
            share = (
                1
                if self._solving(rival, effort)
                else (rival_income.chance + 1 / len(rival_incomes)) / 2
            )
            plan = self._plan(rival, rival_income.armies, placed, effort * share)
            if plan and not plan.optimal:
                found = better(rival, rival_income.armies, placed, plan.low or plan.win)
                plan = replace(plan, _attempt=Attempt(found)) if found else plan
            plain = RivalHand(rival_income.chance, rival_income.armies, plan)
            if self.standoff.prey[rival] and plain.win < 1:
                hands += self._hunts(rival, placed, effort, rival_income, plain)
            else:
                hands.append(plain)
        return RivalAttack(tuple(hands))

    def _solving(self, rival: int, effort: float) -> bool:
        """Whether each hand may have the whole effort, as a small position seldom uses it up."""
        return rival in self.small and self.spent < _MOST_SOLVING * effort

    def _hunts(
        self,
        rival: int,
        placed: Placement,
        effort: float,
        rival_income: RivalIncome,
        plain: RivalHand,
    ) -> Iterator[RivalHand]:
        """Each hand that does better by going after a third player's cards, and then the rest."""
        standoff, rest = self.standoff, 0.0
        board, victims = standoff.after(placed, with_cards=True), standoff.prey[rival]
        sets = most_gained(board.rules.game, card_state_of(board, rival), sum(board.cards))
        small = sum(map(bool, board.armies)) <= SMALL_CELLS
        small &= sum(board.armies) + standoff.incomes[rival] + sets <= 1.5 * SMALL_ARMIES
        plan = plain.plan
        hands = rival_income.hands if small else rival_income.patterns()
        for hand, chance in hands:
            position = dealt(board, standoff.player, rival, hand, victims)
            work = min(max(effort * chance, _LEAST_FOR_A_HUNT), effort)
            work = effort if small and self._solving(rival, effort) else work
            hunt = self._ask((rival, hand, placed), position, standoff.incomes[rival], work)
            if hunt and len(hands) < len(rival_income.hands):
                hunt = _unproven(hunt)
            if hunt and (hunt.low or hunt.win) > plain.win + _TIE:
                yield RivalHand(chance, rival_income.armies, hunt)
                continue
            rest += chance
            if plan and hunt and not hunt.optimal:
                plan = _unproven(plan)
        if rest:
            yield RivalHand(rest, rival_income.armies, plan)

    def _plan(self, rival: int, armies: int, placed: Placement, effort: float) -> Plan | None:
        standoff, problem = self.standoff, self.standoff.problems[rival]
        met = zip(standoff.spots, placed, strict=True)
        key = tuple(n for t, n in met if t in problem.territories) if problem.whole else placed
        return self._ask((rival, armies, key), standoff.after(placed), armies, effort)

    def _ask(self, key: Question, position: Position, armies: int, effort: float) -> Plan | None:
        known = self.known.setdefault(key, {})
        plan = next((p for e, p in known.items() if p.optimal or e >= effort), None)
        if plan is None:
            kept, any_one = self.standoff.kept, self.standoff.any_one
            try:
                plan = known[effort] = best_plan(
                    position,
                    key[0],
                    kept,
                    any_one=any_one,
                    place=armies,
                    effort=effort,
                    trading="any",
                )
            except UnreachableError:
                return None
            found = plan._found
            work = _OVERHEAD + (found.work / SECOND if found and found.optimal else effort)
            slow = position.cards or max(position.armies) > _LONG_BATTLE
            self.spent += work * (_SLOW if slow else 1)
        return plan
