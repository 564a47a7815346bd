"""A plan or a guard, as the real board's screen shows it."""

from typing import Any

from warroom.game.position import Position
from warroom.plan.attack.result import Plan
from warroom.plan.guard.result import Guard
from warroom.show.words import armies, listed, percent

Json = dict[str, Any]


def _route(plan: Plan, position: Position, kind: str, first: int) -> list[Json]:
    """Each arrow has the number of its step."""
    find = position.map.find
    return [
        {"source": find(step.source), "target": find(step.target), "kind": kind, "label": str(n)}
        for n, step in enumerate(plan.steps, first)
    ]


def _steps(plan: Plan) -> list[str]:
    return [line.partition(". ")[2] for line in plan._lines()]


def _placed(placement: dict[str, int], position: Position) -> dict[int, int]:
    return {position.map.find(name): count for name, count in placement.items()}


def plan_answer(plan: Plan, position: Position) -> Json:
    steps = _steps(plan)
    *_, notes = plan._report().blocks
    return {
        "value": plan.win,
        "optimal": plan.optimal,
        "chance": percent(plan.win, sure=plan.win == 0 and plan.optimal, digits=1),
        "goal": f"to {plan._goal}",
        "advice": "" if steps else "No attack has a fair chance.",
        "steps": steps,
        "arrows": _route(plan, position, "plan", len(steps) - len(plan.steps) + 1),
        "placed": _placed(plan.placement, position) if steps else {},
        "notes": str(notes).split("\n"),
        "assumed": plan.assumed,
    }


def guard_answer(guard: Guard, position: Position) -> Json:
    placing = [f"{armies(count)} on {name}" for name, count in guard.placement.items()]
    answer = {
        "value": guard.hold,
        "optimal": guard.optimal,
        "chance": percent(guard.hold, sure=not guard.rivals, digits=1),
        "goal": f"to keep {guard._goal}",
        "advice": f"Place {listed(placing)}." if placing and guard.rivals else "",
        "steps": [],
        "arrows": [],
        "placed": _placed(guard.placement, position) if guard.rivals else {},
        "rivals": [
            {"seat": seat, "name": name, "place": place, "chance": percent(plan.win, digits=1)}
            for name, seat, place, plan in guard.rivals
        ],
        "notes": [guard._verdict()],
        "assumed": guard.assumed,
    }
    if guard.rivals:
        plan = guard.rivals[0].plan
        steps = _steps(plan)
        route = _route(plan, position, "attack", len(steps) - len(plan.steps) + 1)
        answer |= {"steps": steps, "arrows": route}
    return answer
