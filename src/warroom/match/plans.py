"""The planner's route for the person to move, shown and then followed."""

import time
from typing import Any

from warroom.errors import IllegalMoveError, InputError
from warroom.game import moves
from warroom.game.story import turns_in
from warroom.judge.look_back import arrow
from warroom.match.match import SECONDS, Match
from warroom.match.plan_goals import PlanGoals
from warroom.plan.attack.planner import plan_attack
from warroom.plan.attack.result import Plan
from warroom.show.words import armies, counted, percent

EFFORT = 0.25
_FOLLOW_SECONDS = 5 * SECONDS


def steps_of(plan: Plan) -> list[str]:
    """The plan's lines, without their numbers."""
    return [line.partition(". ")[2] for line in plan._lines()]


def _plan(match: Match, goals: PlanGoals) -> Plan:
    """The search counts work and not time, so a restarted server finds the same plan again."""
    match.expect_person()
    game, view = match.game, match.game.view()
    if view.phase not in ("reinforce", "attack", "occupy"):
        if view.phase == "fortify":
            raise IllegalMoveError("No attack may follow a move to fortify.")
        first = "Defend" if view.phase == "defend" else "Finish the set-up"
        raise IllegalMoveError(f"{first} first, and then ask for a plan.")
    wanted = goals.arguments(game.position())
    if not wanted:
        raise InputError("Pick a territory to take, or add another goal.")
    if match.plan is None or match.plan[0] != (match.version, wanted):
        match.plan = (match.version, wanted), plan_attack(view, effort=EFFORT, **wanted)
    return match.plan[1]


def _route(match: Match, plan: Plan) -> tuple[list[tuple[str, str]], list[str]]:
    """The attacks that the page shows, which are all that `follow` may make, and their words.

    The steps are the usual line of play, and the best opening attack may be none of them. It is
    then shown too, or following would stop before it had begun.
    """
    ways, steps = [(step.source, step.target) for step in plan.steps], steps_of(plan)
    trial = match.game.view().sample(0)
    while isinstance(move := plan.next_move(trial), moves.Place | moves.Occupy | moves.Pass):
        trial.play(move)
    if ways and isinstance(move, moves.Attack) and _way(move) not in ways:
        source, target = _way(move)
        steps.insert(len(steps) - len(ways), f"Begin by attacking {target} from {source}.")
        ways.insert(0, (source, target))
    return ways, steps


def _way(attack: moves.Attack) -> tuple[str, str]:
    return str(attack.source), str(attack.target)


def show(match: Match, goals: PlanGoals) -> dict[str, Any]:
    plan, map = _plan(match, goals), match.game.map
    ways, steps = _route(match, plan)
    left = ""
    if plan._goals and plan.lost is not None and plan.left is not None:
        left = f"A success loses {plan.lost:,.1f} armies on average, and leaves {plan.left:,.1f}."
    sure = not plan._goals or (plan.win == 0 and plan.optimal)
    return {
        "win": plan.win,
        "chance": percent(plan.win, sure=sure, digits=1),
        "verdict": plan._verdict() if plan._goals else "You hold all of that already.",
        "steps": steps,
        "left": left,
        "goals": plan._goals,
        "arrows": [arrow(map, way, "plan") for way in ways],
        "labels": {map.find(name): f"+{count:,}" for name, count in plan.placement.items()},
    }


def follow(match: Match, goals: PlanGoals) -> dict[str, Any]:
    """Play the plan out as far as it was shown. Say how it went, and whether it can go on."""
    plan, game, view = _plan(match, goals), match.game, match.game.view()
    ways, _ = _route(match, plan)
    if not ways:
        told = "No attack has a chance of that." if plan._goals else "You hold all of that already."
        return {"followed": told, "unfinished": False}
    start, deadline = len(game.history), time.monotonic() + _FOLLOW_SECONDS
    pause = ""
    while not pause and (move := plan.next_move(view)):
        if isinstance(move, moves.Trade):
            pause = "Trade cards, and then ask for the plan again."
        elif isinstance(move, moves.Attack) and _way(move) not in ways:
            pause = "The best attack now was not shown. Look at the new plan before you go on."
        elif time.monotonic() > deadline:
            pause = "Play it out again to go on."
        else:
            match.play(move)
    if view.phase == "defend":
        pause = f"It waits for {game.players[game.player]} to defend."
    missing = sum(view.territories[t].owner != view.me for t in plan._goals)
    turns = turns_in(game.history[start:])
    taken, lost = sum(len(turn.taken) for turn in turns), sum(turn.lost for turn in turns)
    cost = f"took {counted(taken, 'territory', 'territories')} and lost {armies(lost)}"
    if not missing:
        told = f"The plan worked: you {cost}."
    elif pause:
        told = f"The plan has paused: you {cost}. {pause}"
    else:
        short = counted(missing, "territory", "territories")
        told = f"The plan fell short by {short}: you {cost}."
    return {"followed": told, "unfinished": bool(missing and pause)}
