"""The planner's route for the person to move, shown and then followed."""

import time
from collections.abc import Sequence
from typing import Any
from weakref import WeakKeyDictionary

from warroom.errors import IllegalMoveError, InputError
from warroom.game import moves
from warroom.game.arrows import arrow
from warroom.game.history import Event
from warroom.game.positions.players import labels_of
from warroom.game.story import turns_in
from warroom.game.view import View
from warroom.match import cover
from warroom.match.limits import PLANNING_SHARE
from warroom.match.match import SECONDS, Match
from warroom.plan.attack.aims import is_met
from warroom.plan.attack.planner import plan_attack
from warroom.plan.attack.result import Plan
from warroom.screens.plan_goals import PlanGoals
from warroom.show.words import armies, counted, listed

EFFORT = 0.25 * PLANNING_SHARE
_FOLLOW_SECONDS = 5 * SECONDS
_latest: WeakKeyDictionary[Match, tuple[object, Plan]] = WeakKeyDictionary()
"""For each match, the goal last asked about and its plan."""


def steps_of(plan: Plan) -> list[str]:
    """The plan's lines, without their numbers."""
    return [line.partition(". ")[2] for line in plan._lines()]


def chance_of(plan: Plan) -> str:
    return plan._chance(digits=1)


def no_steps(plan: Plan) -> str:
    """Why a plan has no steps."""
    return "That goal is met already." if plan.win == 1 else "No attack has a fair chance."


def offer_of(plan: Plan) -> dict[str, Any] | None:
    """The win of the game that stands beside a plan, with the goals that ask for it."""
    if plan.game_win is None:
        return None
    goal = plan.game_win._goal
    return {"text": plan._offer, "goals": {"mission": goal.mission, "eliminate": [*goal.rivals]}}


def _plan(match: Match, goals: PlanGoals, shown: int | None) -> Plan:
    """The search counts work and not time, so a restarted server finds the same plan again."""
    match.expect_person()
    view = match.game.view()
    if view.phase not in ("reinforce", "attack", "occupy"):
        if view.phase == "fortify":
            raise IllegalMoveError("No attack may follow a move to fortify.")
        first = "Defend" if view.phase == "defend" else "Finish the set-up"
        raise IllegalMoveError(f"{first} first, and then ask for a plan.")
    cover.expect_cards_shown(match, shown, "A plan")
    position = cover.known_position(match, shown)
    wanted = goals.arguments(position)
    if not wanted:
        raise InputError("Pick a territory to take, or add another goal.")
    question = match.version, cover.is_covered(match, shown), wanted
    if match not in _latest or _latest[match][0] != question:
        _latest[match] = question, plan_attack(position, view.me, effort=EFFORT, **wanted)
    return _latest[match][1]


def _route(view: View, plan: Plan) -> tuple[list[tuple[str, str]], str]:
    """The attacks that the page shows, which are all that `follow` may make, and a word on them.

    The best opening attack may be none of the steps. It is then shown too, or following would
    stop before it had begun. It is no step, since the steps are a whole plan without it.
    """
    ways, trial = [(step.source, step.target) for step in plan.steps], view.sample(0)
    while (move := plan.next_move(trial)) and not isinstance(move, moves.Attack):
        trial.play(move)
    if not ways or not isinstance(move, moves.Attack) or _way(move) in ways:
        return ways, ""
    source, target = _way(move)
    opening = f"“Play it out” tries {target} from {source} first, and fits the rest to the dice."
    return [(source, target), *ways], opening


def _way(attack: moves.Attack) -> tuple[str, str]:
    return str(attack.source), str(attack.target)


def show(match: Match, goals: PlanGoals, shown: int | None = None) -> dict[str, Any]:
    """`shown` is the seat that has uncovered its secrets, where people share the screen."""
    plan, map = _plan(match, goals, shown), match.game.map
    steps, (ways, opening) = steps_of(plan), _route(cover.known_view(match, shown), plan)
    left = ""
    if plan.steps and plan.lost is not None and plan.left is not None:
        left = f"A success loses {plan.lost:,.1f} armies on average, and leaves {plan.left:,.1f}."
    return {
        "win": plan.win,
        "chance": chance_of(plan),
        "verdict": plan._verdict() if steps else no_steps(plan),
        "steps": steps,
        "opening": opening,
        "caution": " ".join(filter(None, [cover.left_out(match, shown), *plan.caveats])),
        "offer": offer_of(plan),
        "left": left,
        "arrows": [arrow(map, way, "plan") for way in ways],
        "labels": {map.find(name): f"+{count:,}" for name, count in plan.placement.items()},
    }


def follow(match: Match, goals: PlanGoals, shown: int | None = None) -> dict[str, Any]:
    """Play the plan out as far as it was shown. Say how it went, and whether it can go on."""
    if match.game.dice == "real":
        raise IllegalMoveError("This game throws no dice. Tick off the plan's steps one by one.")
    plan, game, view = _plan(match, goals, shown), match.game, match.game.view()
    ways, _ = _route(cover.known_view(match, shown), plan)
    if not steps_of(plan):
        return {"followed": no_steps(plan), "unfinished": False}

    def done() -> bool:
        now = view.position()
        goal = plan._goal.afresh(now) if now.rules.game.has_fog else plan._goal
        return is_met(now, view.me, goal.aims)

    start, deadline = len(view.history), time.monotonic() + _FOLLOW_SECONDS
    pause = ""
    while not pause and (move := plan.next_move(view)):
        if not isinstance(move, moves.Occupy) and done():
            break  # what to do with the last victim's cards is no part of the plan
        if isinstance(move, moves.Attack) and _way(move) not in ways:
            pause = "The best attack now was not shown. Look at the new plan before you go on."
        elif time.monotonic() > deadline:
            pause = "Play it out again to go on."
        else:
            match.play(move)
    if view.phase == "defend":
        pause = f"It waits for {labels_of(game.players)[game.player]} to defend."
    cost = _cost(view.history[start:])
    if done():
        return {"followed": f"The plan worked: you {cost}.", "unfinished": False}
    if game.winner == view.me:
        told = f"You won the game before the plan reached its goal: you {cost}."
        return {"followed": told, "unfinished": False}
    told = f"The plan has paused: you {cost}. {pause}" if pause else f"The plan failed: you {cost}."
    return {"followed": told, "unfinished": bool(pause)}


def _cost(events: Sequence[Event]) -> str:
    turns, sets = turns_in(events), sum(isinstance(event.move, moves.Trade) for event in events)
    taken, lost = sum(len(turn.taken) for turn in turns), sum(turn.lost for turn in turns)
    fought = f"took {counted(taken, 'territory', 'territories')}", f"lost {armies(lost)}"
    return listed([*[f"traded {counted(sets, 'set')}"] * bool(sets), *fought])
