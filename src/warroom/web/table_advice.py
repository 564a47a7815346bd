"""The routes of advice in a followed game."""

from warroom.screens.table.advice import Adviser
from warroom.web.games import copy_of_current, course, plan_goals
from warroom.web.request import Json, Request


def _adviser(request: Request) -> Adviser:
    return Adviser(copy_of_current(request), request.get("effort", int, float, str, default=1))


def best(request: Request) -> Json:
    return _adviser(request).best_turns(request.each("tries", str), course(request))


def plan(request: Request) -> Json:
    return _adviser(request).plan(request.each("territories", int), plan_goals(request))


def guard(request: Request) -> Json:
    survive = request.get("survive", bool, default=False)
    fortify = request.get("fortify", bool, default=False)
    return _adviser(request).guard(request.each("territories", int), survive, fortify)
