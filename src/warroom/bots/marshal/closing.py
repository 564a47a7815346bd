"""Where the armies stand when the fighting stops: the last move in, and the fortifying move."""

from typing import NamedTuple

from warroom.bots.marshal.judge import Judge
from warroom.bots.marshal.sketch import Sketch
from warroom.bots.tactics import armies
from warroom.game.moves import Fortify
from warroom.game.view import View

SOURCES = 5
TARGETS = 6


class _Shift(NamedTuple):
    source: int
    target: int
    armies: int


def _best(view: View, judge: Judge, shifts: list[_Shift]) -> _Shift:
    """The shift that leaves the best position, and the first of them if several do."""
    start = Sketch.of(view)

    def value(shift: _Shift) -> float:
        position = start.copy()
        position.armies[shift.source] -= shift.armies
        position.armies[shift.target] += shift.armies
        return judge.value(position)

    return max(shifts, key=value)


def best_move_in(view: View, judge: Judge) -> int:
    assert view.battle
    (source, target), spare = view.battle, len(view.choices) - 1
    kept = [need.each - 1 for need in judge.stakes.own] if judge.stakes else []
    nearly_all = [max(spare - behind, 0) for behind in (0, 2, *kept)]
    counts = sorted({0, spare // 3, 2 * spare // 3, *nearly_all}, reverse=True)
    shifts = [_Shift(source.number, target.number, count) for count in counts]
    return view.choices[_best(view, judge, shifts).armies]


def best_fortify(view: View, judge: Judge) -> Fortify | None:
    stacks = sorted([t for t in view.mine if t.movable and t.friends], key=armies, reverse=True)
    shifts, marches = [_Shift(0, 0, 0)], []
    for source in stacks[:SOURCES]:
        spare = source.movable
        targets = [t for t in view.reach(source) if t.enemies][:TARGETS]
        counts = sorted({spare, (spare + 1) // 2} if source.enemies else {spare})
        shifts += [_Shift(source.number, t.number, count) for t in targets for count in counts]
        if not targets and not source.enemies and (step := view.toward(source, view.fronts)):
            marches.append(_Shift(source.number, step.number, spare))
    best = _best(view, judge, shifts)
    # The judge sees no gain in the first steps of a long march.
    if marches and marches[0].armies > best.armies / 2:
        best = marches[0]
    if not best.armies:
        return None
    return Fortify(view.territories[best.source], view.territories[best.target], best.armies)
