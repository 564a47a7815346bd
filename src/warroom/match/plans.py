"""The planner's route for the person to move, shown and then followed."""

import time
from typing import Any

from warroom.errors import IllegalMoveError, InputError
from warroom.game import moves
from warroom.game.story import turns_in
from warroom.judge.look_back import arrow
from warroom.match.automatic import do_chore
from warroom.match.match import SECONDS, Match
from warroom.match.notation import read_number
from warroom.plan.attack.planner import plan_attack
from warroom.plan.attack.result import Plan
from warroom.show.words import armies, counted, percent

EFFORT = 0.25
_FOLLOW_SECONDS = 5 * SECONDS


def steps_of(plan: Plan) -> list[str]:
    """The plan's lines, without their numbers."""
    return [line.partition(". ")[2] for line in plan._lines()]


def _plan(match: Match, take: list[int], eliminate: int | None) -> Plan:
    """The search counts work and not time, so a restarted server finds the same plan again."""
    match.expect_person()
    game, view = match.game, match.game.view()
    if view.phase not in ("reinforce", "attack"):
        first = {"occupy": "Move in", "defend": "Defend"}.get(view.phase, "Finish the set-up")
        raise IllegalMoveError(f"{first} first, and then ask for a plan.")
    if view.must_trade:
        raise IllegalMoveError("Trade cards first: the plan depends on the armies that they bring.")
    goals = sorted({read_number(t, len(view.territories)) for t in take})
    seat = None if eliminate is None else read_number(eliminate, len(game.players), "seat")
    if not goals and seat is None:
        raise InputError("Pick a territory to take, or a player to eliminate.")
    question = match.version, goals, seat
    if match.plan is None or match.plan[0] != question:
        wanted = [view.territories[t] for t in goals]
        plan = plan_attack(game, take=wanted, eliminate=seat, place=view.reserve, effort=EFFORT)
        match.plan = question, plan
    return match.plan[1]


def show(match: Match, take: list[int], eliminate: int | None) -> dict[str, Any]:
    plan, map = _plan(match, take, eliminate), match.game.map
    left = ""
    if plan._goals and plan.lost is not None and plan.left is not None:
        left = f"A success loses {plan.lost:,.1f} armies on average, and leaves {plan.left:,.1f}."
    sure = not plan._goals or (plan.win == 0 and plan.optimal)
    return {
        "win": plan.win,
        "chance": percent(plan.win, sure=sure, digits=1),
        "verdict": plan._verdict() if plan._goals else "You hold all of that already.",
        "steps": steps_of(plan),
        "left": left,
        "goals": plan._goals,
        "arrows": [arrow(map, (step.source, step.target), "plan") for step in plan.steps],
        "labels": {map.find(name): f"+{count:,}" for name, count in plan.placement.items()},
    }


def follow(match: Match, take: list[int], eliminate: int | None) -> str:
    """Play the plan out, and say how it went."""
    plan, game, view = _plan(match, take, eliminate), match.game, match.game.view()
    start, deadline = len(game.history), time.monotonic() + _FOLLOW_SECONDS
    while (move := plan.next_move(view)) and time.monotonic() < deadline:
        if isinstance(move, moves.Trade):
            do_chore(match, "trade")
        else:
            match.play(move)
    missing = sum(view.territories[t].owner != view.me for t in plan._goals)
    turns = turns_in(game.history[start:])
    taken, lost = sum(len(turn.taken) for turn in turns), sum(turn.lost for turn in turns)
    cost = f"took {counted(taken, 'territory', 'territories')} and lost {armies(lost)}"
    if not missing:
        return f"The plan worked: you {cost}." if turns else "You hold all of that already."
    if view.phase == "defend":
        return f"The plan waits for {game.players[game.player]} to defend. Follow it again after."
    if move:
        return f"The plan has paused: so far you {cost}. Follow it again to go on."
    if not turns:
        return "No attack has a chance of reaching that goal."
    return f"The plan fell short by {counted(missing, 'territory', 'territories')}: you {cost}."
